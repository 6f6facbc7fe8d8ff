# frozen_string_literal: true

module Railgauge
  module CLI
    # Runs `bisect` or `tune` on one workload of an experiment, from its first variant.
    class Searching
      # @rbs @options: Hash[String, untyped]
      # @rbs @flags: Flags
      # @rbs @console: Console
      # @rbs @notify: notify
      # @rbs @experiment: Experiment

      #: (String, Hash[String, untyped], console: Console) -> void
      def initialize(target, options, console:)
        @options = options
        @flags = Flags.new(options)
        @console = console
        @notify = ->(text) { console.tell(text) }
        whole = Config::CommandLine.file_or_program(target)
        console.secrets = System::Secrets.of(whole)
        workload = @flags.workload(whole, notify: @notify)
        @experiment = whole.with(workloads: [workload.with(primary: nil)], primary: whole.primary_of(workload.name).then { |usual| (workload.primary || usual).first(1) }, variants: [whole.baseline.with(baseline: nil)])
      end

      #: (String, String) -> Integer
      def bisect(good, bad)
        source = @options["ruby"]&.then { |path| File.expand_path(path) }
        base = @experiment.baseline
        base = base.with(ruby: nil, build: (base.build || Build.new(source:)).with(source:)) if source
        commits = Search::Commits.new(source || @experiment.workloads.fetch(0).root, good, bad)
        found = Search::Bisect.new(@experiment.with(variants: [base]), commits.all, step_runner: step_runner("bisect"), of_ruby: !source.nil?, notify: @notify).call
        show(Search::BisectionReport.new(found, commits))
      end

      #: () -> Integer
      def tune
        budget_seconds, most_bytes = @flags.field("budget").seconds, @flags.given("max_memory")&.bytes
        show(Search::TuningReport.new(Search::Tune.new(@experiment, goal: @options.fetch("goal"), budget_seconds:, most_bytes:, step_runner: step_runner("tune"), notify: @notify).call))
      end

      private

      #: (String) -> Search::StepRunner
      def step_runner(name) = Search::StepRunner.new(@options["out"] || File.join(Store::DefaultFolder::PARENT, "#{@experiment.name}-#{name}"), notify: @notify)

      #: (untyped) -> Integer
      def show(report)
        @console.result(report.public_send(@options.fetch("format")))
        Main::DONE
      end
    end
  end
end
