# frozen_string_literal: true

module Railgauge
  module Analysis
    # Looks at a stored run anew, with another baseline or margin. It stays as finished as it was.
    module Review
      #: (Run, baseline: String?, margin: Float?) -> Run
      def self.of(run, baseline:, margin:)
        return run unless baseline || margin

        experiment = (baseline ? rebased(run.experiment, baseline) : run.experiment).with(**(margin ? {margin:, margins: {}} : {}))
        changes = [baseline && "the baseline #{baseline} in place of #{run.experiment.baseline.name}", margin && "a margin of #{percent(margin)} in place of #{percent(run.experiment.margin)}"]
        caveat = Caveat.new(code: "reanalysed", message: "This report looks at the stored data anew, with #{changes.compact.join(" and ")}. " \
          "That was chosen after measuring, so its verdicts are weaker than planned ones.")
        finished = experiment.workloads.map(&:name).select { |name| Stopping.new(run).done?(name) }
        run.with(plan: run.plan.with(experiment:, finished:, caveats: [caveat, *run.plan.caveats]))
      end

      # A variant's name makes it the baseline of all. A level of the axis that a matrix compares makes it that of each group.
      #: (Experiment, String) -> Experiment
      def self.rebased(experiment, name)
        chosen, others = experiment.variants.partition { |variant| variant.name == name }
        return experiment.with(variants: (chosen + others).map { |variant| variant.with(baseline: nil) }) if chosen.any?

        groups = experiment.variants.group_by(&:baseline).values
        variants = groups.flat_map do |group|
          first, *rest = group.select { |variant| variant.baseline && variant.cell.value?(name) }
          (first && rest.empty? && group.size > 1) ? group.map { |variant| variant.with(baseline: first.name) } : unknown(experiment, name)
        end
        experiment.with(variants:)
      end

      #: (Experiment, String) -> bot
      def self.unknown(experiment, name) = raise(InputError.new("there is no variant named #{name}", hint: "choose from #{experiment.variants.map(&:name).join(", ")}"))

      #: (Float) -> String
      def self.percent(fraction) = format("%g%%", fraction * 100)
      private_class_method :unknown, :percent
    end
  end
end
