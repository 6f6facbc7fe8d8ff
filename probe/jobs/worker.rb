# frozen_string_literal: true

module RailgaugeProbe
  module Jobs
    # Loads the app, and then performs one job at a time, when the controller says so. An order is the offset of a
    # job's line in the spool, and its reply the job's seconds, or "failed".
    module Worker
      # A small Rails app may be all in its config.ru instead.
      ENVIRONMENT = "config/environment.rb"
      # Holds the main thread and those that jobs start.
      CREW = ThreadGroup.new

      # Stands before Jobs. The server has enqueued what a boot does, and a timer's jobs are no action's.
      module OfRunningJob
        def label
          Worker.label
        end

        def watched?
          !Worker.label.nil? && Thread.current.group == CREW
        end
      end

      Jobs.singleton_class.send(:prepend, OfRunningJob)
      Guards.wrap("Rufus::Scheduler", :start) {}

      class << self
        # Of the running job's action. It is empty for a job from the boot or from signing in.
        attr_reader :label

        def boot
          RailgaugeProbe.load_bundle
          pose_as_sidekiq
          load_app
          RailgaugeProbe.finish_boot
          ActiveJobs.on_retry { |error| Failure.latest = error }
          forget_work if RailgaugeProbe.setting("work")
        end

        def serve
          CREW.add(Thread.current)
          spool = File.open(SPOOL, "rb")
          orders = Listener.open_pipe("orders")
          replies = Listener.open_pipe("replies")
          Record.announce("serving")
          orders.each_line do |offset|
            spool.seek(offset.to_i)
            replies.write("#{outcome_of(spool.gets)}\n")
          end
        end

        # Gives the job's seconds. The profiler stands before this.
        def perform(job)
          started = Clock.now
          job.call
          Clock.now - started
        end

        private

        # Sidekiq takes a process for its server once its command line is loaded. Its `startup` event is never fired,
        # since that is where schedulers start.
        def pose_as_sidekiq
          require "sidekiq/cli"
        rescue LoadError
          nil
        else
          %w[rails sidekiq/rails].each { |library| require library } if rails?
        end

        def rails?
          return false unless Gem.loaded_specs.key?("railties")

          File.file?(ENVIRONMENT) || File.binread("config.ru").include?("Rails")
        end

        def load_app
          return require(File.expand_path(ENVIRONMENT)) if rails? && File.file?(ENVIRONMENT)

          rack_builder.parse_file(File.expand_path("config.ru"))
        end

        # Puma has its own for an app without the rack gem.
        def rack_builder
          require "rack"
          ::Rack::Builder
        rescue LoadError
          require "puma"
          require "puma/rack/builder"
          ::Puma::Rack::Builder
        end

        # As in the server, what the boot did is not compared.
        def forget_work
          Work.report.fetch("columns", []).each { |column| Work.note("columns", column) }
        end

        def outcome_of(line)
          Failure.latest = nil
          @label, _name, queue, payload = line.chomp.split("\t")
          job = ((queue == "sidekiq") ? SidekiqJobs : ActiveJobs).take(payload.unpack("m0").first)
          seconds = perform(job)
          Failure.latest ? "failed" : seconds
        rescue Exception => error # standard:disable Lint/RescueException -- a job may raise anything, or exit
          Failure.latest = error
          "failed"
        ensure
          @label = nil
        end
      end
    end
  end
end
