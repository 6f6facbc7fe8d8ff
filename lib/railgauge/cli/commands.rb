# frozen_string_literal: true

require "thor"

module Railgauge
  module CLI
    # Declares every command with its options. Each hands over to a class of its own, which gives the exit code.
    class Commands < Thor
      extend SharedOptions

      check_unknown_options!
      remove_command :tree, undefine: true if all_commands.key?("tree")

      #: () -> bool
      def self.exit_on_failure? = false

      #: () -> String
      def self.basename = "railgauge"

      #: (Thor::_Shell, ?bool) -> void
      def self.help(shell, subcommand = false)
        shell.say(Help::INTRODUCTION)
        super
        shell.say(Help::CLOSING)
      end

      # @rbs @console: Console
      # @rbs @words: Array[String]

      #: (Array[String], Array[String], Thor::config) -> void
      def initialize(arguments, options, config)
        super
        @console = config.fetch(:console)
        @words = config.fetch(:words)
      end

      desc "demo", "Compare settings on the built-in forum"
      long_desc Help::DEMO, wrap: false
      measuring_options
      exactly_option
      #: () -> Integer
      def demo = measure(Demo.experiment(exactly: given.text("exactly")))

      desc "init [DIR]", "Set an app up for `run`"
      long_desc Help::INIT, wrap: false
      option :log, repeatable: true, banner: "FILE", desc: "Take the actions and their weights from production's log"
      option :tests, type: :boolean, desc: "Make the scenario, with writes, from the app's request tests"
      option :test_path, repeatable: true, banner: "PATH", desc: "As --tests, from the tests in this file or folder"
      option :har, banner: "FILE", desc: "Make the scenario from a browser's recording"
      option :ruby, banner: "VERSION", desc: "A Ruby, or its path, in place of the one that the app's files ask for"
      allow_option
      option :force, type: :boolean, desc: "Replace files that are there already"
      option :ci, type: :boolean, desc: "Also write a GitHub Actions workflow that gates pull requests"
      #: (?String) -> Integer
      def init(folder = ".") = Init.new(given, @console).call(folder)

      desc "record [FILE] [SPEC...]", "Keep the answers of the services that an app calls"
      long_desc Help::RECORD, wrap: false
      option :paths, aliases: "--path", repeatable: true, banner: "PATH", desc: "For an app's folder, a path to GET"
      option :scenario, banner: "FILE", desc: "For an app's folder, a scenario"
      allow_option
      #: (?String, *String) -> Integer
      def record(file = "railgauge.yml", *specs) = Record.new(given, @console).call(file, specs)

      desc "run [FILE]", "Run an experiment file"
      long_desc Help::RUN, wrap: false
      measuring_options
      option :shard, banner: "I/N", desc: "Measure only the Ith of N shares of the rounds, for `merge`"
      option :plan, banner: "DIR", desc: "For a shard, the sizes that `railgauge plan` saved"
      option :on, banner: "TARGET", desc: "Measure on other hosts: slurm, or ssh://HOST,HOST"
      option :send_keys, type: :boolean, desc: "Also send .env, master.key and the like to the SSH hosts"
      map "run" => :run_file
      #: (?String) -> Integer
      def run_file(file = "railgauge.yml") = measure(Config::ExperimentFile.load(file))

      desc "compare APP_OR_SCRIPT [SPEC...]", "Compare variants, without a file"
      long_desc Help::COMPARE, wrap: false
      measuring_options
      option :paths, aliases: "--path", repeatable: true, banner: "PATH",
        desc: "A path to GET; repeat it for more (default: /)"
      option :scenario, banner: "FILE", desc: "A scenario, in place of paths"
      option :preset, banner: "NAME", desc: "The scenario and data for a known app: #{Preset::TABLE.keys.join(", ")}"
      allow_option
      ignore_option
      database_options
      option :mode, banner: "NAME", desc: "#{Mode::TABLE.keys.join(", ")} (default: latency)"
      option :rate, banner: "N", desc: "Actions a second, in throughput mode (default: flat out)"
      option :p99, banner: "TIME", desc: "Compare the highest rates that hold this limit, such as 300ms"
      option :rounds, banner: "N", desc: "The most rounds (default: 30)"
      exactly_option
      option :margin, banner: "PERCENT",
        desc: "The largest change that does not matter, as 2% or 2%,pss=5% (default: 2%)"
      option :primary, repeatable: true, banner: "METRIC",
        desc: "A metric that decides when to stop (default: the mode's own)"
      option :schedule, banner: "NAME", desc: "interleaved or isolated"
      option :actions, banner: "N", desc: "Timed actions in a trial (default: sized by a pilot)"
      option :iterations, banner: "N", desc: "The same for a script"
      option :warmup, banner: "N", desc: "Actions before the timed ones (default: detected)"
      option :users, banner: "N", desc: "Simulated users (default: 4, or 12 in throughput mode)"
      option :seed, banner: "N", desc: "The seed of all random choices (default: 1)"
      option :block, banner: "N", desc: "With no SPEC, which call of Benchmark.ips to measure (default: all)"
      option :name, desc: "What to call the experiment"
      #: (String, *String) -> Integer
      def compare(program, *specs)
        measure(Compare.new(given, @console).experiment_of(program, specs))
      end

      desc "plan [FILE]", "Save the sizes of an experiment's trials, for its shards"
      long_desc Help::PLAN, wrap: false
      option :out, banner: "DIR", required: true, desc: "The folder for them"
      plain_format_option
      #: (?String) -> Integer
      def plan(file = "railgauge.yml") = Sizing.new(given, @console).call(file)

      desc "merge DIR...", "Join shards into one run"
      long_desc Help::MERGE, wrap: false
      option :out, banner: "DIR", required: true, desc: "The run folder: a new one, or that of an earlier merge"
      result_options
      #: (*String) -> Integer
      def merge(*folders) = Merge.new(given, @console).call(folders)

      desc "report DIR", "Report on a run, finished or not"
      long_desc Help::REPORT, wrap: false
      output_options formats: [*Reports::Formats::TABLE.keys, Report::RRB]
      option :baseline, banner: "NAME", desc: "Compare with another variant than was planned"
      option :margin, banner: "PERCENT", desc: "Judge by another margin than was planned"
      #: (String) -> Integer
      def report(folder) = Report.new(given, @console).call(folder)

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
      allow_option
      database_options
      option :actions, aliases: "--iterations", banner: "N",
        desc: "Profiled actions or iterations (default: sized by a pilot)"
      option :warmup, banner: "N", desc: "Those before them (default: detected)"
      #: (?String) -> Integer
      def profile(file = "railgauge.yml") = Profile.new(given, @console).call(file)

      desc "explain DIR", "Show which methods account for a run's difference"
      long_desc Help::EXPLAIN, wrap: false
      profiling_options
      option :rounds, banner: "N", default: "5", desc: "Profiled rounds"
      #: (String) -> Integer
      def explain(folder) = Explain.new(given, @console).call(folder)

      desc "audit [FILE]", "Find what is slow, write patches for it, and measure them"
      long_desc Help::AUDIT, wrap: false
      search_options
      option :format, enum: Searches::Audit::FORMATS.keys, default: "terminal", desc: "How to print the result"
      option :budget, banner: "TIME", default: "20m", desc: "The most time to spend"
      option :margin, banner: "PERCENT", desc: "The least gain that makes a fix (default: 2%)"
      option :action, banner: "NAME", desc: "One action of an app (default: its mix)"
      option :variant, banner: "NAME", desc: "Which variant has the settings (default: the first)"
      option :paths, aliases: "--path", repeatable: true, banner: "PATH", desc: "For an app's folder, a path to GET"
      #: (?String) -> Integer
      def audit(file = "railgauge.yml") = Searches::Audit.new(given, @console).call(file)

      desc "bisect GOOD BAD", "Find the commit that made it worse"
      long_desc Help::BISECT, wrap: false
      search_options
      option :file, banner: "FILE", default: "railgauge.yml",
        desc: "An experiment file, or else an app's folder, a script or a built-in workload"
      option :primary, banner: "METRIC", desc: "The metric to follow (default: the file's primary one)"
      option :ruby, banner: "SOURCE", desc: "Search the commits of this repository of Ruby"
      option :gems, type: :boolean, desc: "Search the gems that differ between the two commits"
      #: (String, String) -> Integer
      def bisect(good, bad) = Searches::Bisect.new(given, @console).call(good, bad)

      desc "tune [FILE]", "Search for better settings"
      long_desc Help::TUNE, wrap: false
      search_options
      option :goal, enum: Search::Tune::GOALS, default: "time", desc: "What to improve"
      option :budget, banner: "TIME", default: "15m", desc: "The most time to spend"
      option :max_memory, banner: "SIZE", desc: "The most PSS, such as 512MB"
      #: (?String) -> Integer
      def tune(file = "railgauge.yml") = Searches::Tune.new(given, @console).call(file)

      desc "capacity [FILE]", "Find how much traffic an app holds, and with how many workers and threads"
      long_desc Help::CAPACITY, wrap: false
      option :p99, banner: "TIME", desc: "The limit that a rate must hold, such as 300ms"
      option :max_memory, banner: "SIZE", desc: "The most PSS, such as 1GB"
      option :workers, banner: "N,N", desc: "The counts to choose from (default: up to two for each core)"
      option :threads, banner: "N,N", desc: "The counts to choose from (default: 1 to 32)"
      option :rate, banner: "N", desc: "Also say how many machines this many actions a second need"
      option :budget, banner: "TIME", default: "10m", desc: "The most time to spend"
      option :variant, banner: "NAME", desc: "Which variant has the other settings (default: the first)"
      option :users, banner: "N", desc: "Simulated users (default: enough for every thread)"
      option :paths, aliases: "--path", repeatable: true, banner: "PATH", desc: "For an app's folder, a path to GET"
      option :on, banner: "TARGET", desc: "Size another machine: slurm, or ssh://HOST"
      option :send_keys, type: :boolean, desc: "Also send .env, master.key and the like to the SSH host"
      search_options
      #: (?String) -> Integer
      def capacity(file = "railgauge.yml") = Searches::Capacity.new(given, @console).call(file)

      desc "history DIR...", "Show the ratios of stored runs over time"
      long_desc Help::HISTORY, wrap: false
      output_options formats: %w[terminal json html]
      #: (*String) -> Integer
      def history(*folders) = History.new(given, @console).call(folders)

      desc "import FILE...", "Turn other tools' results into a run"
      long_desc Help::IMPORT, wrap: false
      option :out, banner: "DIR", required: true, desc: "The new run folder"
      report_format_option
      option :by, banner: "KEYS",
        desc: "What tells variants apart: settings of Rails Ruby Bench, parameters of hyperfine, `file` or `folder`"
      option :baseline, banner: "NAME", desc: "The baseline (default: the first to appear)"
      option :metric, banner: "NAME", desc: "What a CSV's values are (default: time)"
      option :better, enum: %w[lower higher], desc: "Which way is better, for a metric of your own"
      #: (*String) -> Integer
      def import(*files) = Import.new(given, @console).call(files, arguments: @words)

      desc "cohorts", "Stand in for Rails Ruby Bench's process.rb"
      long_desc Help::COHORTS, wrap: false
      option :cohorts_by, aliases: "-c", banner: "KEYS", desc: "The settings to group by, with commas between them"
      option :input_glob, aliases: "-i", banner: "GLOB", desc: "The files to read (default: rails_ruby_bench_*.json)"
      plain_format_option
      #: () -> Integer
      def cohorts = CohortReport.new(given, @console).call

      desc "rubies [install VERSION]", "List the Rubies on this machine, or install one"
      long_desc Help::RUBIES, wrap: false
      plain_format_option
      #: (*String) -> Integer
      def rubies(*words) = RubyList.new(given, @console).call(words)

      desc "doctor", "Say how fit this machine is for measuring"
      long_desc Help::DOCTOR, wrap: false
      plain_format_option
      #: () -> Integer
      def doctor = Doctor.new(given, @console).call

      desc "cache [clear [PART...]]", "Show or clear what Railgauge has stored"
      long_desc Help::CACHE, wrap: false
      plain_format_option
      #: (*String) -> Integer
      def cache(*words) = Cache.new(given, @console).call(words)

      desc "version", "Print Railgauge's version"
      map %w[-v --version] => :version
      #: () -> void
      def version = @console.show("railgauge #{VERSION}\n")

      private

      # The options that this command was given.
      #: () -> Options
      def given
        values = options.to_hash
        System::Caching::Settings.skip if values["cache"] == false
        Options.new(values)
      end

      #: (Experiment) -> Integer
      def measure(experiment) = Measure.new(given, @console).call(experiment, arguments: @words)
    end
  end
end
