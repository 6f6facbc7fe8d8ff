# frozen_string_literal: true

module Railgauge
  module Analysis
    # Looks at a stored run anew, with another baseline or margin. It stays as finished as it was.
    module Review
      #: (Run, baseline: String?, margin: Float?) -> Run
      def self.of(stored, baseline:, margin:)
        return stored unless baseline || margin

        run = Stopping.new(stored).run_as_judged
        experiment = run.experiment
        experiment = rebased(experiment, baseline) if baseline
        experiment = experiment.with(margin:, margins: Experiment.default_of(:margins)) if margin
        caveats = [caveat(run.experiment, baseline, margin), *run.plan.caveats]
        plan = run.plan.with(experiment:, finished: Stopping.new(stored).done_workloads, caveats:)
        restated = baseline ? Verdicts::RebasedWork.new(run, experiment).run : run
        restated.with(plan:)
      end

      # A variant's name makes it the baseline of all.
      # A level of the axis that a matrix compares makes it that of each group.
      #: (Experiment, String) -> Experiment
      def self.rebased(experiment, name)
        chosen, others = experiment.variants.partition { |variant| variant.name == name }
        return experiment.with(variants: compared_with(nil, chosen + others)) if chosen.any?

        groups = experiment.variants.group_by(&:baseline).values
        variants = groups.flat_map do |group|
          baseline = only_one_at_level(group, name)
          raise unknown_variant(experiment, name) unless baseline

          compared_with(baseline.name, group)
        end
        experiment.with(variants:)
      end

      # A baseline of nil is the first variant.
      #: (String?, Array[Variant]) -> Array[Variant]
      def self.compared_with(baseline, variants) = variants.map { |variant| variant.with(baseline:) }

      #: (Array[Variant], String) -> Variant?
      def self.only_one_at_level(group, level)
        at_level = group.select { |variant| variant.baseline && variant.cell.value?(level) }
        at_level.first if at_level.one? && group.size > 1
      end

      #: (Experiment, String) -> InputError
      def self.unknown_variant(experiment, name)
        names = experiment.variants.map(&:name).join(", ")
        InputError.new("there is no variant named #{name}", hint: "choose from #{names}")
      end

      #: (Experiment, String?, Float?) -> Caveat
      def self.caveat(planned, baseline, margin)
        changes = [] #: Array[String]
        changes << "the baseline #{baseline} in place of #{planned.baseline.name}" if baseline
        changes << "a margin of #{percent(margin)} in place of #{percent(planned.margin)}" if margin
        message = "This report looks at the stored data anew, with #{changes.join(" and ")}. " \
          "That was chosen after measuring, so its verdicts are weaker than planned ones. Confirm them in a new run."
        Caveat.new(code: "reanalysed", message:)
      end

      #: (Float) -> String
      def self.percent(fraction) = format("%g%%", fraction * 100)

      private_class_method :compared_with, :only_one_at_level, :unknown_variant, :caveat, :percent
    end
  end
end
