# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats of a run that is spread over hosts which disagree on a primary comparison.
    class HostCaveats
      # The most that a run of like hosts may risk of being told otherwise.
      FALSE_ALARMS = 0.01 #: Float
      # Of more hosts than this, only the two extremes are named.
      MOST_NAMED = 8 #: Integer

      # @rbs @run: Run

      #: (Run) -> void
      def initialize(run)
        @run = run
      end

      #: () -> Array[Caveat]
      def all = experiment.workloads.flat_map { |workload| disagreements_on(workload.name) }

      private

      #: () -> Experiment
      def experiment = @run.experiment

      #: (String) -> Array[Caveat]
      def disagreements_on(workload)
        rounds = @run.rounds_of(workload)
        return [] if rounds.uniq(&:host_name).size < 2

        metrics = experiment.metrics_of(workload).slice(*experiment.primary_of(workload)).values
        experiment.candidates.flat_map do |variant|
          metrics.filter_map { |metric| disagreement(rounds, variant.name, metric) }
        end
      end

      #: (Array[Round], String, Metric) -> Caveat?
      def disagreement(rounds, variant, metric)
        log_ratios = PairedReadings.new(@run.plan, rounds, variant, metric).log_ratios_by_host
        return unless beyond_chance?(log_ratios.values)

        means = log_ratios.transform_values { |values| Stats::Descriptive.mean(values) }
        gap = means.values.max.to_f - means.values.min.to_f
        return unless gap > experiment.margin_of(metric.name)

        workload = rounds.fetch(0).workload
        message = "The hosts disagree on the change of #{variant} in #{metric.name} on #{workload}: " \
          "#{list_changes(means)}. The result is a mean over these hosts, and may hold for none of them. " \
          "Measure on the kind of host that you deploy to."
        caveat = Caveat.new(code: "hosts_disagree", message:, workload:, variant:)
        return caveat if same_verdict?(means.values, experiment.margin_of(metric.name))

        extremes = means.minmax_by { |_, mean| mean }.compact.to_h
        caveat.with(undermines: true, clause: "the hosts disagree (#{list_changes(extremes)})")
      end

      # Whether all hosts are on the same side of the margin, or all within it.
      #: (Array[Float], Float) -> bool
      def same_verdict?(log_ratios, margin)
        sides = log_ratios.map { |log_ratio| (log_ratio.abs > Math.log(1 + margin)) ? (log_ratio <=> 0) : 0 }
        sides.uniq.size == 1
      end

      #: (Array[Array[Float]]) -> bool
      def beyond_chance?(groups)
        chance = Stats::Anova.p_value(groups)
        return false unless chance

        chance < FALSE_ALARMS / experiment.primary_comparison_count
      end

      # From each host's mean log ratio, the lowest first.
      #: (Hash[String?, Float]) -> String
      def list_changes(means)
        changes = means.sort_by { |_, mean| mean }.map do |host, mean|
          percent = format("%+.1f", (Math.exp(mean) - 1) * 100)
          "#{percent}% on #{host || "the controller"}"
        end
        named = (changes.size > MOST_NAMED) ? changes.values_at(0, -1) : changes
        named.join(", ")
      end
    end
  end
end
