# frozen_string_literal: true

module Railgauge
  module CLI
    # Profiles one workload under one variant.
    class Profile < Command
      MB = 1024 * 1024 #: Integer
      MOST_MEGABYTES = 1024 * 1024 #: Integer

      # The target is an experiment file, or what `compare` takes.
      #: (String) -> Integer
      def call(target)
        settings = options.settings.slice("paths", "allow", "database_latency", "rows")
        experiment = Config::CommandLine.file_or_program(target, settings)
        console.hide_secrets_of(experiment)
        workload = workload_of(experiment)
        output = ProfileOutput.new(out_folder(experiment, "profile"), options, console)

        variant = options.choose("variant", among: experiment.variants)
        profiler = ProfileRuns::Profiler.new(
          experiment, workload, variant, options: profile_options(workload), notify: console.notifier
        )
        output.publish_profile(profiler.call)
        ExitCode::DONE
      end

      private

      #: (Experiment) -> Workload
      def workload_of(experiment) = resize(with_action(chosen_workload(experiment)))

      # A change of mode drops a workload's sizes, so the mode is changed before they are set.
      #: (Workload) -> Workload
      def resize(workload)
        actions = options.field("actions")&.integer(1, Config::LoadReader::MAX_ACTIONS)
        warmup = options.field("warmup")&.integer(0, Config::LoadReader::MAX_ACTIONS)
        return workload unless actions || warmup

        sequential = ProfileRuns::ProfiledPair.one_at_a_time(workload, profile_options(workload))
        sequential.with(actions: actions || sequential.actions, warmup: warmup || sequential.warmup)
      end

      #: (Workload) -> ProfileRuns::Options
      def profile_options(workload)
        ProfileRuns::Options.new(
          exact: options.given?("exact"),
          retained: options.given?("retained"),
          calls: options.given?("calls"),
          gc: options.text("gc") != "off",
          boot: options.given?("startup") || workload.mode_traits.times_boot,
          headroom_bytes:
        )
      end

      #: () -> Integer?
      def headroom_bytes
        return unless options.given?("headroom")

        options.fetch_field("memory_cap").integer(1, MOST_MEGABYTES) * MB
      end
    end
  end
end
