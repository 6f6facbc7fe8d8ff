# frozen_string_literal: true

module Railgauge
  module CLI
    # Profiles a workload, or explains a run, and saves the files that go with that.
    class Profile
      MB = 1024 * 1024 #: Integer
      MARK = ".gitignore" #: String

      # @rbs @options: Hash[String, untyped]
      # @rbs @flags: Flags
      # @rbs @console: Console
      # @rbs @notify: notify

      #: (Hash[String, untyped], console: Console) -> void
      def initialize(options, console:)
        @options = options
        @flags = Flags.new(options)
        @console = console
        @notify = ->(text) { console.tell(text) }
      end

      # The target is an experiment file, or what `compare` takes.
      #: (String) -> Integer
      def profile(target)
        experiment = Config::CommandLine.file_or_program(target, @options.slice("paths"))
        @console.secrets = System::Secrets.of(experiment)
        workload = workload(experiment)
        out = folder(@options["out"] || File.join(Store::DefaultFolder::PARENT, "#{experiment.name}-profile"))
        found = ProfileRuns::Profiler.new(experiment, workload, @flags.named(experiment.variants, "variant"), options: settings(workload), notify: @notify).call
        finish(out, Profiles::Files.profile(found), "profile", Profiles::Terminal.profile(found))
      end

      #: (String) -> Integer
      def explain(path)
        rounds = @flags.field("rounds").integer(ProfileRuns::Explainer::FEWEST_ROUNDS, 100)
        explainer = ProfileRuns::Explainer.new(Store::RunFolder.new(path).read(lenient: true), workload: @options["workload"], variant: @options["variant"], notify: @notify)
        out = folder(@options["out"] || path)
        found = explainer.call(rounds:, exact: @options["exact"] == true)
        finish(out, Profiles::Files.explanation(found), "explain", Profiles::Terminal.explanation(found))
      end

      private

      #: (Experiment) -> Workload
      def workload(experiment)
        found = @flags.workload(experiment, notify: @notify)
        raise InputError.new("#{found.name} is not an app, so it has no actions to choose from", hint: "leave --action out") if @options["action"] && !found.kind_traits.serves_http

        sizes = {actions: "actions", warmup: "warmup"}.select { |_, key| @options[key] }.transform_values { |key| @flags.field(key).integer((key == "warmup") ? 0 : 1, Config::LoadReader::MAX_ACTIONS) }
        (sizes.empty? ? found : ProfileRuns::ProfiledPair.one_at_a_time(found, settings(found)).with(**sizes)).with(action: @options["action"])
      end

      #: (Workload) -> ProfileRuns::Options
      def settings(workload)
        ProfileRuns::Options.new(
          **%i[exact retained calls].to_h { |name| [name, @options[name.to_s] == true] }, gc: @options["gc"] != "off", boot: @options["startup"] == true || workload.mode == "startup",
          headroom_bytes: (@flags.field("memory_cap").integer(1, MB) * MB if @options["headroom"])
        )
      end

      # It is made first, so that no profile is lost for want of a place. A new one ignores itself in git.
      #: (String) -> String
      def folder(path)
        System::AtomicFile.write(File.join(path, MARK), "*\n") unless File.directory?(path)
        path
      rescue Errno::EEXIST, Errno::ENOTDIR, Errno::EACCES, Errno::EROFS, Errno::ENOENT => error
        raise InputError.new("cannot use #{path} as a folder: #{System::Reason.of(error)}", hint: "choose another --out")
      end

      #: (String, Hash[String, String], String, String) -> Integer
      def finish(out, files, name, terminal)
        Profiles::Files.write(out, files)
        @console.result((@options["format"] == "json") ? files.fetch("#{name}.json") : terminal)
        @console.tell("\nPage: #{File.join(out, "#{name}.html")}")
        Main::DONE
      end
    end
  end
end
