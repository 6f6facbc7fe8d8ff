# frozen_string_literal: true

module Railgauge
  module Analysis
    module Drift
      # One primary comparison of one run, as a step from what its baseline ran to what its variant ran.
      class Link < Value
        attr_reader :folder #: String
        attr_reader :plan #: Plan
        attr_reader :comparison #: Comparison
        attr_reader :metric #: Metric
        attr_reader :log_ratio #: Stats::Estimate
        attr_reader :from #: Side
        attr_reader :to #: Side
        # Whether its variant did other work, or a doubt undermines its figures.
        attr_reader :doubtful #: bool

        # Those that have a ratio with an interval.
        #: (String, Findings) -> Array[Link]
        def self.all(folder, findings)
          findings.verdicts.flat_map do |overall|
            overall.primary.filter_map { |comparison| of(folder, findings.run, overall, comparison) }
          end
        end

        #: (String, Run, Verdicts::Overall, Comparison) -> Link?
        def self.of(folder, run, overall, comparison)
          workload = comparison.workload
          pilot = run.pilot_of(workload)
          metric = run.experiment.metrics_of(workload).fetch(comparison.metric).with(can_be_zero: false)
          log_ratio = Pairing.new(run.plan, run.rounds_of(workload), comparison.variant, metric).log_ratio
          return if pilot.nil? || log_ratio.nil? || metric.absolute? || (log_ratio.degenerate? && !metric.counted)

          variants = run.experiment.variants.to_h { |variant| [variant.name, variant] }
          from, to = [comparison.baseline, comparison.variant].map { |name| Side.of(variants.fetch(name), pilot) }
          doubtful = overall.different? || overall.doubts.any? { |caveat| caveat.code != Caveat::CHANGE_NOT_RUN }
          new(folder:, plan: run.plan, comparison:, metric:, log_ratio:, from:, to:, doubtful:)
        end
        private_class_method :of

        #: () -> String
        def workload = comparison.workload

        #: () -> bool
        def changes_code? = [from, to].any? { |side| side.variant.ref } && !from.same_code?(to)

        #: () -> bool
        def changes_ruby? = from.ruby != to.ruby

        # Whether its baseline is the earlier one's variant. Steps between Rubies may be of different programs.
        #: (Link) -> bool
        def follows?(earlier)
          both = [earlier, self]
          return false if folder == earlier.folder || metric.name != earlier.metric.name || !both.all?(&:a_change?)
          return false unless from.same_but_for_code?(earlier.to)
          return workload == earlier.workload && from.same_code?(earlier.to) if both.any?(&:changes_code?)

          workload == earlier.workload || both.all?(&:changes_ruby?)
        end

        #: () -> bool
        def a_change? = changes_code? || !from.same_but_for_code?(to)
      end
    end
  end
end
