# frozen_string_literal: true

require "fileutils"
require "securerandom"

module Railgauge
  module Staging
    # One variant's place to run a workload: its copy of the files, its gems, its databases and its caches.
    class Slot
      # Rails will not boot in production without one. It is the same for all variants, and guards nothing.
      SECRET_KEY_BASE = ("railgauge" * 15).freeze #: String
      MOST_PADDING_BYTES = 4096 #: Integer
      SETTING_VARIABLES = /\A(LD_PRELOAD|RUBY)/ #: Regexp

      attr_reader :workload #: Workload
      attr_reader :launch #: Rubies::Launch
      # A Stage, or InPlace.
      attr_reader :stage #: untyped
      attr_reader :folder #: String
      # The commit, if the variant names one.
      attr_reader :revision #: String?
      # By the original that each stands for.
      attr_reader :databases #: Hash[String, Datastores::DatabaseCopy]
      attr_reader :services #: Datastores::CacheServer
      attr_accessor :gems #: Gems
      # What the app needs in every request. Nil until it has booted once.
      attr_accessor :site_headers #: Hash[String, String]?

      # More settings for the probe, in the trials to come.
      attr_accessor :profiling #: Hash[String, untyped]

      #: (Workload, Rubies::Launch, AppCopy | InPlace, String, ?revision: String?) -> void
      def initialize(workload, launch, stage, folder, revision: nil)
        @workload = workload
        @launch = launch
        @folder = folder
        @revision = revision
        @stage = stage
        @gems = Gems.new
        @databases = {}
        @profiling = {}
        @services = Datastores::CacheServer.new(folder)
      end

      #: () -> String
      def name = launch.variant.name

      #: () -> bool
      def copied? = stage.is_a?(AppCopy)

      #: () -> String
      def log = File.join(folder, "server.log")

      # The variables that config/puma.rb usually reads count as `server` settings, since that file's sizes are ignored.
      #: () -> ServerSettings
      def server
        workers, threads = launch.env.values_at("WEB_CONCURRENCY", "RAILS_MAX_THREADS").map { |text| Integer(text.to_s, 10, exception: false) }
        usual = ServerSettings.new(workers:, threads: threads || Mode::TABLE.fetch(workload.mode).threads)
        launch.variant.server.over(workload.server).over(usual)
      end

      # Puts the files and data back as they were.
      #: () -> void
      def reset
        stage.reset
        databases.each_value(&:reset)
        FileUtils.rm_rf([File.join(folder, "tmp"), log])
        FileUtils.mkdir_p(File.join(folder, "tmp"))
        services.start
      end

      # Then runs the workload's own commands for that.
      #: () -> void
      def renew
        reset
        workload.reset.each { |words| Task.run(self, words, purpose: "reset") }
      end

      # Makes the present files and data the start of every trial, here and in the other slots.
      #: (Array[Slot]) -> void
      def keep_for(others)
        changes = stage.keep
        databases.transform_values!(&:kept)
        others.each do |other|
          other.stage.adopt(changes)
          databases.each { |key, kept| other.databases[key] &&= other.databases.fetch(key).with(template: kept.template) }
        end
      end

      # The variant's Ruby in the app's bundle, with none of the settings that are being measured.
      #: (*String, ?env: Hash[String, String]) -> System::Command
      def plain_ruby(*arguments, env: {})
        launch.ruby.command(*arguments, env: defaults.merge(launch.env.reject { |variable, _| variable.match?(SETTING_VARIABLES) }, env), chdir: stage.root)
      end

      # A command other than the server, under the probe's guards. Bootsnap is off, or one variant would gain a cache.
      #: (Array[String]) -> [System::Command, ProbeClient::Channel]
      def task(words)
        channel = ProbeClient::Channel.new(File.join(folder, "probe"), guard_settings)
        env = {"DISABLE_BOOTSNAP" => "1", "SKIP_YARN_INSTALL" => "1", "SKIP_BUN_INSTALL" => "1", "RAILGAUGE_USERS" => workload.users.to_s}.merge(database_env).merge(channel.env)
        [plain_ruby(*channel.arguments("launch.rb"), *words, env:), channel]
      end

      #: (port: Integer, random: Random) -> [System::Command, ProbeClient::Channel]
      def server_command(port:, random:)
        words = server.command&.map { |word| word.gsub("{port}", port.to_s) }
        measured(server_settings(port), random:, env: {"PORT" => port.to_s, "BINDING" => "127.0.0.1"}) do |channel|
          words ? channel.arguments("launch.rb") + words : channel.arguments("puma/start.rb")
        end
      end

      # The variant's Ruby with all of its settings. The block gives the arguments after its flags.
      #: (Hash[String, untyped], random: Random, ?env: Hash[String, String]) { (ProbeClient::Channel) -> Array[String] } -> [System::Command, ProbeClient::Channel]
      def measured(settings, random:, env: {})
        channel = ProbeClient::Channel.new(File.join(folder, "probe"), guard_settings.merge(variant_settings, settings, profiling))
        # The size of the environment moves the stack, which alone can shift speed by a percent.
        padding = {"RAILGAUGE_PADDING" => "x" * random.rand(MOST_PADDING_BYTES)}
        [launch.ruby.command(*launch.flags, *yield(channel), env: defaults.merge(launch.env, database_env, padding, env, channel.env), chdir: stage.root), channel]
      end

      # What a pilot records of this variant, given one of its proofs.
      #: (Hash[String, untyped]) -> Hash[String, untyped]
      def setup(proof) = proof.except("pid").merge("gems" => gems.versions, "revision" => revision).compact

      # This variant's copy of a file of the workload.
      #: (String) -> String
      def own(file) = stage.counterpart(file, within: workload.root)

      private

      #: () -> Hash[String, String]
      def defaults
        env = {"TMPDIR" => File.join(folder, "tmp"), "PWD" => stage.root, "SECRET_KEY_BASE" => ENV.fetch("SECRET_KEY_BASE", SECRET_KEY_BASE)}
        env["RAILS_MAX_THREADS"] = server.thread_count.to_s if server.thread_count > 3
        env.merge(gems.env, {"RAILGAUGE_VARIANT" => name})
      end

      #: () -> Hash[String, String]
      def database_env = databases.slice(DataProvisioner::FROM_URL).transform_values(&:url)

      #: () -> Hash[String, untyped]
      def guard_settings
        {
          "slot" => folder, "outside" => File.join(stage.root, AppCopy::OUTSIDE), "load_paths" => gems.supplied_paths,
          "copies" => databases.flat_map { |original, copy| [original, copy.name] }, "namespace" => "railgauge-#{SecureRandom.hex(6)}",
          "slow_jit" => launch.slow_jit?, "shared_database" => workload.shared_database, "shared_cache" => workload.shared_cache
        }.merge(services.ports.transform_keys { |service| "#{service}_port" })
      end

      #: () -> Hash[String, untyped]
      def variant_settings = launch.probe_settings.merge("requires" => launch.variant.requires.map { |file| own(file) }, "flags" => launch.flags, "mode" => workload.mode)

      #: (Integer) -> Hash[String, untyped]
      def server_settings(port)
        {"port" => port, "workers" => server.worker_count, "threads" => server.thread_count, "preload" => server.preload?, "command" => server.command}
      end
    end
  end
end
