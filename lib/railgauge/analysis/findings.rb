# frozen_string_literal: true

module Railgauge
  module Analysis
    # All that can be said of a run, finished or not. Reports lay this out and work nothing out themselves.
    class Findings < Value
      attr_reader :run #: Run
      attr_reader :complete #: bool
      attr_reader :workloads #: Array[Summary]
      attr_reader :verdicts #: Array[Verdicts::Overall]
      attr_reader :rankings #: Array[Verdicts::Ranking]
      attr_reader :comparisons #: Array[Comparison]
      attr_reader :descriptions #: Array[Description]
      attr_reader :actions #: Array[ActionFigures]
      attr_reader :agreements #: Array[Agreement]
      attr_reader :geomeans #: Array[Geomean]
      attr_reader :growth #: Array[Memory::Growth]
      attr_reader :caveats #: Array[Caveat]
      # Reports ask for these once for each row, so a search through all would take quadratic time.
      attr_reader :verdicts_by_workload #: Hash[String, Array[Verdicts::Overall]]
      attr_reader :comparisons_by_workload #: Hash[String, Array[Comparison]]
      attr_reader :descriptions_by_workload #: Hash[String, Array[Description]]

      #: (Run) -> Findings
      def self.of(stored)
        run = Stopping.new(stored).run_as_judged
        workloads = run.experiment.workloads.map { |workload| Summary.of(run, workload) }.freeze
        names = workloads.map(&:name)
        comparisons = names.flat_map { |name| Comparisons.new(run, name).all }.freeze
        descriptions = names.flat_map { |name| Description.all(run, name) }.freeze
        actions = names.flat_map { |name| ActionFigures.all(run, name) }.freeze
        agreements = Agreement.all(run.experiment, comparisons).freeze
        caveats = (RunCaveats.of(run) + agreements.filter_map(&:caveat)).freeze
        verdicts = Verdicts::Evidence.new(run, comparisons:, caveats:).verdicts.freeze
        new(
          run:, complete: workloads.all?(&:complete), workloads:, comparisons:, descriptions:, actions:, agreements:,
          geomeans: Geomean.all(run).freeze, growth: Memory::Growth.all(run).freeze, caveats:,
          verdicts:, rankings: Verdicts::Ranking.all(run, verdicts).freeze,
          verdicts_by_workload: verdicts.group_by(&:workload).freeze,
          comparisons_by_workload: comparisons.group_by(&:workload).freeze,
          descriptions_by_workload: descriptions.group_by(&:workload).freeze
        )
      end

      # What holds for the whole machine is noted by every workload, and needs saying once.
      #: () -> Array[String]
      def caveat_messages = caveats.map(&:message).uniq

      #: () -> Array[Fencing]
      def fencings = workloads.map(&:fencing)

      # Whether an untimed pass has watched what a change between revisions does. Only then do the next three tell.
      #: () -> bool
      def changes_traced? = Changes::Traces.new(run).any?

      #: () -> Array[ActionQueries]
      def action_queries = Changes::Traces.new(run).queries

      #: () -> Array[QueryChange]
      def query_changes = action_queries.flat_map(&:changes)

      #: () -> Array[ChangedLines]
      def changed_lines = Changes::Traces.new(run).lines

      # The caveats that say of a variant that none of its changed code ran.
      #: () -> Array[Caveat]
      def unrun_changes = caveats.select { |caveat| caveat.code == Caveat::CHANGE_NOT_RUN }

      # Where a run was spread: the rounds of each host, in the order of the hosts' names.
      #: () -> Array[Array[Round]]
      def rounds_by_host
        by_name = run.rounds.select(&:host_name).group_by(&:host_name)
        by_name.sort_by { |name, _| name.to_s }.map { |_, rounds| rounds }
      end

      #: (String) -> Array[Verdicts::Overall]
      def verdicts_on(workload) = verdicts_by_workload[workload].to_a

      # Nil for a baseline.
      #: (String, String) -> Verdicts::Overall?
      def verdict_of(workload, variant) = verdicts_on(workload).find { |overall| overall.variant == variant }

      # Nil under concurrent load, where a request's time is mostly its place in a queue.
      #: (Verdicts::Overall) -> Verdicts::BreakEven?
      def break_even_of(overall)
        workload = run.experiment.workload(overall.workload)
        return if workload.nil? || workload.concurrent?

        Verdicts::BreakEven.of(
          comparisons_of(overall.workload, overall.variant),
          latency_seconds: workload.database_latency_seconds, margin: run.experiment.margin_of("time")
        )
      end

      #: (String) -> Array[Percentiles]
      def percentiles_on(workload) = Percentiles.all(run, workload)

      #: (String) -> Array[ActionFigures]
      def actions_on(workload) = actions.select { |action| action.workload == workload }

      #: (String) -> Array[Comparison]
      def comparisons_on(workload) = comparisons_by_workload[workload].to_a

      #: (String) -> Array[Description]
      def descriptions_on(workload) = descriptions_by_workload[workload].to_a

      #: (String, String) -> Array[Comparison]
      def comparisons_of(workload, variant) = comparisons_on(workload).select { |one| one.variant == variant }

      #: (String, String) -> Array[Description]
      def descriptions_of(workload, variant) = descriptions_on(workload).select { |one| one.variant == variant }

      # Whether a metric is of something that these variants never do, such as running jobs.
      #: (String, String, Array[String]) -> bool
      def unused?(workload, metric, variants)
        return false unless Mode::SPENDING.include?(metric)

        telling = (metric == Metric::TIME_WITH_JOBS) ? "job_time" : metric
        own = descriptions_on(workload).select { |one| one.metric == telling && variants.include?(one.variant) }
        own.all? { |description| description.max.zero? }
      end

      # Of a metric that has one: the widest that any of its comparisons was judged by. Nil if there is none.
      #: (String) -> Float?
      def least_margin_of(name)
        pairings = comparisons.select { |comparison| comparison.metric == name }.map do |comparison|
          Pairing.new(run.plan, run.rounds_of(comparison.workload), comparison.variant, Metric::TABLE.fetch(name))
        end
        pairings.map(&:least_margin).max
      end

      # The mean over rounds of each counter of the GC and the JIT.
      #: (String, String) -> Hash[String, Float]
      def counters_of(workload, variant)
        trials = run.home_rounds_of(workload).filter_map { |round| round.trial(variant) }
        names = trials.flat_map { |trial| trial.counters.keys }.uniq
        names.to_h do |name|
          counts = trials.filter_map { |trial| trial.counters[name] }
          [name, Stats::Descriptive.mean(counts)]
        end
      end
    end
  end
end
