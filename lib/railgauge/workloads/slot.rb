# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Workloads
    # One variant's place to run an app: its copy of the files, its gems and its database.
    class Slot
      # Rails will not boot in production without one. It is the same for all variants, and guards nothing.
      SECRET_KEY_BASE = ("railgauge" * 15).freeze #: String
      MOST_PADDING_BYTES = 4096 #: Integer

      attr_reader :workload #: Workload
      attr_reader :launch #: Rubies::Launch
      attr_reader :stage #: Stage
      attr_reader :folder #: String
      attr_accessor :gems #: Gems
      attr_accessor :database #: DatabaseCopy?

      #: (Workload, Rubies::Launch, Snapshot, String) -> void
      def initialize(workload, launch, snapshot, folder)
        @workload = workload
        @launch = launch
        @folder = folder
        @stage = Stage.new(snapshot, File.join(folder, "files"))
        @gems = Gems.new
      end

      #: () -> String
      def name = launch.variant.name

      #: () -> String
      def log = File.join(folder, "server.log")

      # The variables that config/puma.rb usually reads count as `server` settings, since that file's sizes are ignored.
      #: () -> ServerSettings
      def server
        workers, threads = launch.env.values_at("WEB_CONCURRENCY", "RAILS_MAX_THREADS").map { |text| Integer(text.to_s, 10, exception: false) }
        launch.variant.server.over(workload.server.over(ServerSettings.new(workers:, threads:)))
      end

      # The variant's Ruby in the app's bundle, with none of the settings that are being measured.
      #: (*String, ?env: Hash[String, String]) -> System::Command
      def plain_ruby(*arguments, env: {})
        settings = launch.env.reject { |variable, _| variable.match?(/\A(LD_PRELOAD|RUBY)/) }
        launch.ruby.command(*arguments, env: defaults.merge(settings, env), chdir: stage.root)
      end

      # Puts the files and data back as they were, and gives the command for a fresh server with the line to its probe.
      #: (port: Integer, random: Random) -> [System::Command, Probing::Channel]
      def fresh_server(port:, random:)
        reset
        channel = Probing::Channel.new(File.join(folder, "probe"), probe_settings(port))
        # The size of the environment moves the stack, which alone can shift speed by a percent.
        arbitrary = {"PORT" => port.to_s, "RAILGAUGE_PADDING" => "x" * random.rand(MOST_PADDING_BYTES)}
        env = defaults.merge(launch.env, database&.env || {}, arbitrary, channel.env)
        [launch.ruby.command(*launch.flags, *channel.arguments("puma/start.rb"), env:, chdir: stage.root), channel]
      end

      private

      #: () -> void
      def reset
        stage.reset
        database&.reset
        FileUtils.rm_rf([File.join(folder, "tmp"), log])
        FileUtils.mkdir_p(File.join(folder, "tmp"))
      end

      #: () -> Hash[String, String]
      def defaults
        env = {"TMPDIR" => File.join(folder, "tmp"), "PWD" => stage.root, "SECRET_KEY_BASE" => ENV.fetch("SECRET_KEY_BASE", SECRET_KEY_BASE)}
        env["RAILS_MAX_THREADS"] = server.thread_count.to_s if server.thread_count > 3
        env.merge(gems.env)
      end

      #: (Integer) -> Hash[String, untyped]
      def probe_settings(port)
        launch.probe_settings.merge(
          "requires" => launch.variant.requires.map { |file| stage.counterpart(file) }, "load_paths" => gems.supplied_paths,
          "port" => port, "workers" => server.worker_count, "threads" => server.thread_count, "preload" => server.preload?,
          "slot" => folder, "database" => database&.name, "shared_database" => workload.shared_database
        )
      end
    end
  end
end
