# frozen_string_literal: true

require "thor"

module Railgauge
  module CLI
    # The commands with their options and help. Each hands over to a class of its own, and returns an exit code.
    class Commands < Thor
      extend SharedOptions

      check_unknown_options!
      remove_command :tree, undefine: true if all_commands.key?("tree")

      #: () -> bool
      def self.exit_on_failure? = false

      #: () -> String
      def self.basename = "railgauge"

      #: (untyped, ?bool) -> void
      def self.help(shell, subcommand = false)
        shell.say(Help::INTRODUCTION)
        super
        shell.say(Help::CLOSING)
      end

      desc "demo", "Compare settings on the built-in forum"
      long_desc Help::DEMO, wrap: false
      measuring_options
      exactly_option
      #: () -> Integer
      def demo = measure(Demo.experiment(exactly: options[:exactly]))

      desc "init [DIR]", "Set an app up for `run`"
      long_desc Help::INIT, wrap: false
      option :har, banner: "FILE", desc: "Make the scenario from a browser's recording"
      option :ruby, banner: "PATH", desc: "The app's Ruby, if it is not the one that runs Railgauge"
      option :force, type: :boolean, desc: "Replace files that are there already"
      option :ci, type: :boolean, desc: "Also write a GitHub Actions workflow that gates pull requests"
      #: (?String) -> Integer
      def init(folder = ".") = Init.new(folder, har: options[:har], ruby: options[:ruby], force: options[:force] == true, console: @console).call(ci: options[:ci] == true)

      desc "run [FILE]", "Run an experiment file"
      long_desc Help::RUN, wrap: false
      measuring_options
      option :shard, banner: "I/N", desc: "Measure only the Ith of N shares of the rounds, for `merge`"
      option :plan, banner: "DIR", desc: "For a shard, the sizes that `railgauge plan` saved"
      option :on, banner: "TARGET", desc: "Measure on other hosts: slurm, or ssh://HOST,HOST"
      map "run" => :run_file
      #: (?String) -> Integer
      def run_file(file = "railgauge.yml") = measure(Config::ExperimentFile.load(file))

      desc "compare APP_OR_SCRIPT SPEC SPEC...", "Compare variants, without a file"
      long_desc Help::COMPARE, wrap: false
      measuring_options
      option :paths, aliases: "--path", repeatable: true, banner: "PATH", desc: "A path to GET; repeat it for more (default: /)"
      option :scenario, banner: "FILE", desc: "A scenario, in place of paths"
      option :preset, banner: "NAME", desc: "The scenario and data for a known app: #{Preset::TABLE.keys.join(", ")}"
      option :mode, banner: "NAME", desc: "#{Mode::TABLE.keys.join(", ")} (default: latency)"
      option :rate, banner: "N", desc: "Actions a second, in throughput mode (default: flat out)"
      option :rounds, banner: "N", desc: "The most rounds (default: 30)"
      exactly_option
      option :margin, banner: "PERCENT", desc: "The largest change that does not matter, as 2% or 2%,pss=5% (default: 2%)"
      option :primary, repeatable: true, banner: "METRIC", desc: "A metric that decides when to stop (default: the mode's own)"
      option :schedule, banner: "NAME", desc: "interleaved or isolated"
      option :actions, banner: "N", desc: "Timed actions in a trial (default: sized by a pilot)"
      option :iterations, banner: "N", desc: "The same for a script"
      option :warmup, banner: "N", desc: "Actions before the timed ones (default: detected)"
      option :users, banner: "N", desc: "Simulated users (default: 4, or 12 in throughput mode)"
      option :seed, banner: "N", desc: "The seed of all random choices (default: 1)"
      option :name, desc: "What to call the experiment"
      #: (String, *String) -> Integer
      def compare(app, *specs)
        line = Config::CommandLine.new(app, specs, options.to_hash)
        line.own_file&.then { |file| @console.tell("Using the workloads of #{file}") }
        measure(line.experiment)
      end

      desc "plan [FILE]", "Save the sizes of an experiment's trials, for its shards"
      long_desc Help::PLAN, wrap: false
      option :out, banner: "DIR", required: true, desc: "The folder for them"
      plain_format_option
      #: (?String) -> Integer
      def plan(file = "railgauge.yml") = Sizing.new(Config::ExperimentFile.load(file), out: options[:out], console: @console).call(format: options[:format])

      desc "merge DIR...", "Join shards into one run"
      long_desc Help::MERGE, wrap: false
      option :out, banner: "DIR", required: true, desc: "The run folder: a new one, or that of an earlier merge"
      result_options
      #: (*String) -> Integer
      def merge(*folders) = Merge.new(folders, options.to_hash, console: @console).call

      desc "report DIR", "Report on a run, finished or not"
      long_desc Help::REPORT, wrap: false
      option :format, enum: [*Reports::Formats::TABLE.keys, Report::RRB], desc: "How to write it (default: by the output's extension, or terminal)"
      option :output, banner: "FILE", desc: "Write to a file"
      option :baseline, banner: "NAME", desc: "Compare with another variant than was planned"
      option :margin, banner: "PERCENT", desc: "Judge by another margin than was planned"
      #: (String) -> Integer
      def report(folder) = Report.new(folder, format: options[:format], output: options[:output], console: @console).call(baseline: options[:baseline], margin: options[:margin])

      desc "profile [FILE]", "Show where time, bytes, objects and GC go"
      long_desc Help::PROFILE, wrap: false
      profiling_options
      option :action, banner: "NAME", desc: "One action of an app (default: its mix)"
      option :startup, type: :boolean, desc: "Profile the boot"
      option :retained, type: :boolean, desc: "Also show what survives a full GC"
      option :calls, type: :boolean, desc: "Also count every call, with ruby-prof"
      option :gc, enum: %w[on off], desc: "Whether the GC runs while profiling"
      option :headroom, type: :boolean, default: true, desc: "Measure how much faster the work is with the GC off"
      option :memory_cap, banner: "MB", default: "512", desc: "The most that this may allocate"
      option :paths, aliases: "--path", repeatable: true, banner: "PATH", desc: "For an app's folder, a path to GET"
      option :actions, aliases: "--iterations", banner: "N", desc: "Profiled actions or iterations (default: sized by a pilot)"
      option :warmup, banner: "N", desc: "Those before them (default: detected)"
      #: (?String) -> Integer
      def profile(file = "railgauge.yml") = Profile.new(options.to_hash, console: @console).profile(file)

      desc "explain DIR", "Show which methods account for a run's difference"
      long_desc Help::EXPLAIN, wrap: false
      profiling_options
      option :rounds, banner: "N", default: "5", desc: "Profiled rounds"
      #: (String) -> Integer
      def explain(folder) = Profile.new(options.to_hash, console: @console).explain(folder)

      desc "bisect GOOD BAD", "Find the commit that made it worse"
      long_desc Help::BISECT, wrap: false
      search_options
      option :file, banner: "FILE", default: "railgauge.yml", desc: "An experiment file, or else an app's folder, a script or a built-in workload"
      option :ruby, banner: "SOURCE", desc: "Search the commits of this repository of Ruby"
      #: (String, String) -> Integer
      def bisect(good, bad) = Searching.new(options[:file], options.to_hash, console: @console).bisect(good, bad)

      desc "tune [FILE]", "Search for better settings"
      long_desc Help::TUNE, wrap: false
      search_options
      option :goal, enum: Search::Tune::GOALS, default: "time", desc: "What to improve"
      option :budget, banner: "TIME", default: "15m", desc: "The most time to spend"
      option :max_memory, banner: "SIZE", desc: "The most PSS, such as 512MB"
      #: (?String) -> Integer
      def tune(file = "railgauge.yml") = Searching.new(file, options.to_hash, console: @console).tune

      desc "history DIR...", "Show the ratios of stored runs over time"
      long_desc Help::HISTORY, wrap: false
      option :format, enum: %w[terminal json html], desc: "How to write it (default: by the output's extension, or terminal)"
      option :output, banner: "FILE", desc: "Write to a file"
      #: (*String) -> Integer
      def history(*folders) = History.new(folders, format: options[:format], output: options[:output], console: @console).call

      desc "import FILE...", "Turn other tools' results into a run"
      long_desc Help::IMPORT, wrap: false
      option :out, banner: "DIR", required: true, desc: "The new run folder"
      option :format, enum: Reports::Formats::TABLE.keys, default: "terminal", desc: "How to print the result"
      option :by, banner: "KEYS", desc: "What tells variants apart: settings of Rails Ruby Bench, parameters of hyperfine, `file` or `folder`"
      option :baseline, banner: "NAME", desc: "The baseline (default: the first in natural order)"
      option :metric, banner: "NAME", desc: "What a CSV's values are (default: time)"
      option :better, enum: %w[lower higher], desc: "Which way is better, for a metric of your own"
      #: (*String) -> Integer
      def import(*files)
        source = Importers::Import.new(files, by: options[:by], metric: options[:metric], better: options[:better])
        Import.new(source, out: options[:out], console: @console).call(format: options[:format], baseline: options[:baseline], command: Invocation.of(@words, System::Secrets.new([ENV.to_h])))
      end

      desc "cohorts", "Stand in for Rails Ruby Bench's process.rb"
      long_desc Help::COHORTS, wrap: false
      option :cohorts_by, aliases: "-c", banner: "KEYS", desc: "The settings to group by, with commas between them"
      option :input_glob, aliases: "-i", banner: "GLOB", desc: "The files to read (default: rails_ruby_bench_*.json)"
      plain_format_option
      #: () -> Integer
      def cohorts = CohortReport.new(keys: options[:cohorts_by], glob: options[:input_glob], format: options[:format], console: @console).call

      desc "rubies [install VERSION]", "List the Rubies on this machine, or install one"
      long_desc Help::RUBIES, wrap: false
      plain_format_option
      #: (*String) -> Integer
      def rubies(*words) = RubyList.new(words, format: options[:format], console: @console).call

      desc "doctor", "Say how fit this machine is for measuring"
      long_desc Help::DOCTOR, wrap: false
      plain_format_option
      #: () -> Integer
      def doctor = Doctor.new(format: options[:format], console: @console).call

      desc "cache [clear [PART...]]", "Show or clear what Railgauge has stored"
      long_desc Help::CACHE, wrap: false
      plain_format_option
      #: (*String) -> Integer
      def cache(*words) = Cache.new(format: options[:format], console: @console).call(words)

      desc "version", "Print Railgauge's version"
      map %w[-v --version] => :version
      #: () -> void
      def version = @console.result("railgauge #{VERSION}\n")

      # @rbs @console: Console
      # @rbs @words: Array[String]

      #: (untyped, untyped, Hash[Symbol, untyped]) -> void
      def initialize(arguments, options, config)
        super
        @console = config.fetch(:console)
        @words = config.fetch(:words)
      end

      private

      #: (Experiment) -> Integer
      def measure(experiment)
        Measure.new(experiment, options.to_hash, arguments: @words, console: @console).call
      end
    end
  end
end
