# frozen_string_literal: true

require "securerandom"

module Railgauge
  module Staging
    # Builds the commands that run in a slot, each with its environment and the probe's settings.
    class SlotCommands
      # Rails will not boot in production without one. It is the same for all variants, and guards nothing.
      SECRET_KEY_BASE = ("railgauge" * 15).freeze #: String
      MOST_PADDING_BYTES = 4096 #: Integer
      # The threads that a new Rails app's pool of connections has room for.
      USUAL_THREADS = 3 #: Integer
      # Bootsnap is off, or one variant would gain a cache that the others lack.
      TASK_ENV = {
        "DISABLE_BOOTSNAP" => "1", "SKIP_YARN_INSTALL" => "1", "SKIP_BUN_INSTALL" => "1",
        "RAILGAUGE_SEEDER" => File.join(ProbeClient::Channel::FOLDER, "tasks/seeds.rb")
      }.freeze #: Hash[String, String]

      # @rbs @slot: Slot
      # @rbs @launch: Rubies::Launch

      #: (Slot) -> void
      def initialize(slot)
        @slot = slot
        @launch = slot.launch
      end

      # The variant's Ruby in the app's bundle, with none of the settings that are being measured.
      #: (*String, ?env: Hash[String, String]) -> System::Command
      def plain_ruby(*arguments, env: {})
        unmeasured = @launch.env.reject { |variable, _| measured_variable?(variable) }
        @launch.ruby.command(*arguments, env: base_env.merge(unmeasured, env), chdir: @slot.root)
      end

      # A command that is not measured, under the probe's guards.
      #: (Array[String]) -> ProbeClient::ProbedCommand
      def task_command(words)
        of_trail = @slot.trail&.probe_settings || ProbeClient::ProbeSettings.new
        channel = open_channel("task", guard_settings(measured: false) + whole_log_cap + of_trail)
        users = {"RAILGAUGE_USERS" => @slot.workload.users.to_s}
        env = TASK_ENV.merge(users, @slot.resources.env, channel.env)
        ProbeClient::ProbedCommand.new(command: plain_ruby(*channel.arguments("launch.rb"), *words, env:), channel:)
      end

      # The variant's Ruby with all of its settings. The block gives the arguments after its flags.
      # @rbs settings: Hash[String, probe_setting] -- those of this kind of program
      # @rbs role: String -- such as "server"; programs that run in a slot at the same time need different ones
      # @rbs random: Random
      # @rbs env: Hash[String, String]
      # @rbs &: (ProbeClient::Channel) -> Array[String]
      # @rbs return: ProbeClient::ProbedCommand
      def measured_command(settings, role:, random:, env: {})
        own_settings = ProbeClient::ProbeSettings.of(settings)
        all_settings = guard_settings(measured: true) + variant_settings + own_settings + @slot.recorder_settings
        channel = open_channel(role, all_settings)
        whole_env = base_env.merge(@launch.env, @slot.resources.env, padding(random), env, channel.env)
        command = @launch.ruby.command(*@launch.flags, *yield(channel), env: whole_env, chdir: @slot.root)
        ProbeClient::ProbedCommand.new(command:, channel:)
      end

      private

      #: (String, ProbeClient::ProbeSettings) -> ProbeClient::Channel
      def open_channel(role, settings) = ProbeClient::Channel.new(File.join(@slot.folder, "probe", role), settings)

      #: (String) -> bool
      def measured_variable?(variable) = variable.start_with?("RUBY", System::Platform.current.preload_variable)

      #: () -> Hash[String, String]
      def base_env
        env = {
          "TMPDIR" => @slot.temporary_folder,
          "PWD" => @slot.root,
          "SECRET_KEY_BASE" => ENV.fetch("SECRET_KEY_BASE", SECRET_KEY_BASE)
        }
        threads = @slot.server.thread_count
        env["RAILS_MAX_THREADS"] = threads.to_s if threads > USUAL_THREADS
        env.merge(private_places, @slot.gems.env, {"RAILGAUGE_VARIANT" => @slot.name})
      end

      # Java takes no notice of TMPDIR, and keeps its counters in a file in /tmp unless it is told not to.
      #: () -> Hash[String, String]
      def private_places
        return {} if @slot.workload.allows_all?

        env = @slot.copied? ? PrivateHome.env(@slot.root) : {} #: Hash[String, String]
        return env unless @launch.ruby.engine == "jruby"

        inherited = System::Utf8.env["JAVA_OPTS"]
        options = [inherited, "-XX:+PerfDisableSharedMem", "-Djava.io.tmpdir=#{@slot.temporary_folder}"]
        env.merge("JAVA_OPTS" => options.compact.join(" "))
      end

      # The size of the environment moves the stack, which alone can shift speed by a percent.
      #: (Random) -> Hash[String, String]
      def padding(random) = {"RAILGAUGE_PADDING" => "x" * random.rand(MOST_PADDING_BYTES)}

      #: () -> ProbeClient::ProbeSettings
      def whole_log_cap = ProbeClient::ProbeSettings.of({"capped_logs" => [@slot.log]})

      #: (measured: bool) -> ProbeClient::ProbeSettings
      def guard_settings(measured:)
        settings = ProbeClient::ProbeSettings.of({
          "outside" => @slot.copied? ? File.join(@slot.root, AppCopy::OUTSIDE) : @slot.temporary_folder,
          "load_paths" => @slot.gems.supplied_paths,
          "namespace" => "railgauge-#{SecureRandom.hex(6)}",
          "slow_jit" => @launch.slow_jit?,
          "database_urls" => @launch.env.keys.grep(DevelopmentPasswords::VARIABLE),
          "shared_database" => @slot.workload.shared_database,
          "shared_cache" => @slot.workload.shared_cache
        })
        settings + @slot.fence.settings(measured:) + @slot.resources.probe_settings
      end

      #: () -> ProbeClient::ProbeSettings
      def variant_settings
        requires = @slot.variant.requires.map { |file| @slot.copy_of(file) }
        of_trial = {"requires" => requires, "flags" => @launch.flags, "mode" => @slot.workload.mode}
        latency_seconds = @slot.workload.database_latency_seconds
        of_trial["database_latency"] = latency_seconds.to_s if latency_seconds.positive?
        ProbeClient::ProbeSettings.of(@launch.probe_settings.merge(of_trial))
      end
    end
  end
end
