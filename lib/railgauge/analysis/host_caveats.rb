# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats of a run that is spread over hosts: shards that it lacks, and hosts that disagree.
    class HostCaveats
      # The most that a run of like hosts may risk of being told otherwise.
      FALSE_ALARMS = 0.01 #: Float
      MOST_NAMED = 8 #: Integer

      # @rbs @run: Run

      #: (Run) -> void
      def initialize(run)
        @run = run
      end

      #: () -> Array[Caveat]
      def all
        disagreements = experiment.workloads.map(&:name).flat_map do |workload|
          rounds = @run.rounds_of(workload)
          next [] if rounds.uniq(&:host_name).size < 2

          metrics = experiment.metrics_of(workload).slice(*experiment.primary_of(workload)).values
          experiment.candidates.flat_map { |variant| metrics.map { |metric| disagreement(rounds, variant.name, metric) } }
        end
        [one_shard || missing_shards, *disagreements].compact
      end

      private

      #: () -> Experiment
      def experiment = @run.experiment

      #: () -> Caveat?
      def one_shard
        shard = @run.plan.own_shard
        Caveat.new(code: "one_shard", message: "This is shard #{shard} alone, which gets no verdict. `railgauge merge` joins it with the others.") if shard && shard.count > 1
      end

      #: () -> Caveat?
      def missing_shards
        count = @run.plan.shards or return
        return if Stopping.new(@run).all_done?

        stored = @run.rounds.to_h { |round| [[round.workload, round.number], true] }
        lacking = (1..count).reject do |index|
          experiment.workloads.all? { |workload| Shard.new(index:, count:).numbers(experiment, workload.name).all? { |number| stored[[workload.name, number]] } }
        end
        Caveat.new(code: "missing_shards", message: "Of #{count} shards, #{some(lacking)} #{lacking.one? ? "is" : "are"} missing or unfinished. A workload gets its verdict once it has all its rounds.")
      end

      #: (Array[Round], String, Metric) -> Caveat?
      def disagreement(rounds, variant, metric)
        groups = Pairing.new(@run.plan, rounds, variant, metric).log_ratios_by_host
        chance = Stats::Anova.p_value(groups.values) or return
        means = groups.transform_values { |values| Stats::Descriptive.mean(values) }.sort_by(&:last)
        return unless chance < FALSE_ALARMS / experiment.primary_comparison_count && means.fetch(-1).last - means.fetch(0).last > experiment.margin_of(metric.name)

        workload = rounds.fetch(0).workload
        changes = ((means.size > MOST_NAMED) ? means.values_at(0, -1).compact : means).map { |host, mean| "#{format("%+.1f", (Math.exp(mean) - 1) * 100)}% on #{host || "the controller"}" }
        Caveat.new(code: "hosts_disagree", workload:, variant:, message: "The hosts disagree on the change of #{variant} in #{metric.name} on #{workload}: #{changes.join(", ")}. " \
          "The result is a mean over these hosts, and may hold for none of them.")
      end

      #: (Array[Integer]) -> String
      def some(indexes) = "#{indexes.first(MOST_NAMED).join(", ")}#{" and #{indexes.size - MOST_NAMED} more" if indexes.size > MOST_NAMED}"
    end
  end
end
