# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Runs an app in a copy as a run would, to ask it questions and to try a scenario.
    class Tryout
      # @rbs @app: Measuring::App::Driver

      #: [T] (Workload, Variant, notify: notify) { (Tryout) -> T } -> T
      def self.open(workload, variant, notify:)
        System::Scratch.open do |folder|
          app = Measuring::App::Driver.new(workload, Experiment.new(name: "init", workloads: [workload], variants: [variant]), folder:, notify:)
          yield new(app)
        ensure
          app&.close
        end
      end

      #: (Measuring::App::Driver) -> void
      def initialize(app)
        @app = app
      end

      #: () -> Hash[String, untyped]
      def databases
        @app.install
        ask("databases")
      end

      #: () -> void
      def prepare = @app.prepare

      #: () -> Hash[String, untyped]
      def routes = ask("routes")

      # The scenario file's actions, each with its problem if it has one. A failure to boot or sign in is raised.
      #: (String, Array[Draft]) -> Array[Draft]
      def try(file, drafts)
        seed = Seed.new(number: 1)
        @app.data.providing do
          Measuring::App::Server.supervise(@app.slots, Traffic::ScenarioFile.new(file).read, seed:, random: seed.random) do |servers|
            drafts.map { |draft| draft.with(problem: problem(servers.fetch(0), draft)) }
          end
        end
      end

      private

      #: (String) -> Hash[String, untyped]
      def ask(name)
        slot = @app.slots.fetch(0)
        @app.data.providing do
          slot.reset
          Staging::Task.run(slot, Staging::Task.own(name), purpose: "reading the #{name}").events(name).fetch(0)
        end
      end

      #: (Measuring::App::Server, Draft) -> String?
      def problem(server, draft)
        server.play(Traffic::Step.new(action: draft.name, user: 1, seed: 1))
        nil
      rescue Error => error
        [error.message.sub(/\A.*?user 1, /, ""), error.hint].compact.join("; ")
      end
    end
  end
end
