# frozen_string_literal: true

module Railgauge
  module CLI
    # Profiles a workload, or explains a run, and saves the files that go with that.
    class Profile
      MB = 1024 * 1024 #: Integer
      MARK = ".gitignore" #: String

      # @rbs @options: Hash[String, untyped]
      # @rbs @console: Console
      # @rbs @notify: ^(String) -> void

      #: (Hash[String, untyped], console: Console) -> void
      def initialize(options, console:)
        @options = options
        @console = console
        @notify = ->(text) { console.tell(text) }
      end

      # The target is an experiment file, or what `compare` takes.
      #: (String) -> Integer
      def profile(target)
        experiment = target.match?(/\.ya?ml\z/i) ? Config::ExperimentFile.load(target) : Config::CommandLine.experiment(target, ["default"], @options.slice("paths"))
        @console.secrets = System::Secrets.of(experiment)
        workload = workload(experiment)
        out = folder(@options["out"] || File.join(Store::DefaultFolder::PARENT, "#{experiment.name}-profile"))
        found = Profiling::Profiler.new(experiment, workload, named(experiment.variants, "variant"), options: settings(workload), notify: @notify).call
        files = {"callgrind.out" => Profiles::Callgrind.new(found).to_s}.merge(Profiles::StackFiles.new(found).to_h)
        finish(out, "profile", files, json: Profiles::Json.profile(found), terminal: Profiles::Terminal.profile(found), page: Profiles::Page.profile(found))
      end

      #: (String) -> Integer
      def explain(path)
        rounds = number("rounds", Profiling::Explainer::FEWEST_ROUNDS, 100)
        explainer = Profiling::Explainer.new(Store::RunFolder.new(path).read(lenient: true), workload: @options["workload"], variant: @options["variant"], notify: @notify)
        out = folder(@options["out"] || path)
        found = explainer.call(rounds:, exact: @options["exact"] == true)
        finish(out, "explain", {}, json: Profiles::Json.explanation(found), terminal: Profiles::Terminal.explanation(found), page: Profiles::Page.explanation(found))
      end

      private

      #: (Experiment) -> Workload
      def workload(experiment)
        parts = experiment.workloads.flat_map { |each| Workloads::Script.parts(each, experiment, notify: @notify) }
        found = named(parts, "workload")
        raise InputError.new("#{found.name} is not an app, so it has no actions to choose from", hint: "leave --action out") if @options["action"] && !found.app?

        sizes = {actions: "actions", warmup: "warmup"}.select { |_, key| @options[key] }.transform_values { |key| number(key, (key == "warmup") ? 0 : 1, Config::LoadReader::MAX_ACTIONS) }
        (sizes.empty? ? found : Profiling::Studio.one_at_a_time(found, settings(found)).with(**sizes)).with(action: @options["action"])
      end

      # The one that the option names, or else the first.
      #: (Array[untyped], String) -> untyped
      def named(all, key)
        name = @options[key] or return all.fetch(0)
        all.find { |each| each.name == name } || raise(InputError.new("there is no #{key} named #{name}", hint: Config::Wording.choices(name, all.map(&:name))))
      end

      #: (String, Integer, Integer) -> Integer
      def number(key, least, most) = Config::Field.new(Config::Node.scalar(@options.fetch(key).to_s, Location.new(file: "--#{key.tr("_", "-")}")), key).integer(least, most)

      #: (Workload) -> Profiling::Options
      def settings(workload)
        Profiling::Options.new(
          **%i[exact retained calls].to_h { |name| [name, @options[name.to_s] == true] }, gc: @options["gc"] != "off", boot: @options["startup"] == true || workload.mode == "startup",
          headroom_bytes: (number("memory_cap", 1, MB) * MB if @options["headroom"])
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

      #: (String, String, Hash[String, String], json: String, terminal: String, page: Profiles::Page) -> Integer
      def finish(out, name, files, json:, terminal:, page:)
        files.merge("#{name}.json" => json, "#{name}.html" => page.to_s).each { |file, text| System::AtomicFile.write(File.join(out, file), text) }
        @console.result((@options["format"] == "json") ? json : terminal)
        @console.tell("\nPage: #{File.join(out, "#{name}.html")}")
        Main::DONE
      end
    end
  end
end
