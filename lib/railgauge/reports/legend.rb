# frozen_string_literal: true

module Railgauge
  module Reports
    # What a reader must know of the intervals and verdicts.
    module Legend
      #: (Analysis::Findings) -> String?
      def self.of(findings)
        return hosts(findings) if findings.comparisons.empty?

        plan = findings.run.plan
        looks = [plan.looks.take(plan.looks.size - 1).join(", "), plan.looks.last.to_s].reject(&:empty?).join(" or ")
        [
          "Intervals are at #{Numbers.percent(plan.level)} and the margin is #{Numbers.percent(plan.experiment.margin)}#{own_margins(plan.experiment)}.",
          ("An exploratory verdict is a lead, not proof." unless findings.comparisons.all?(&:primary)), ("A new verdict is given only after #{looks} rounds." unless findings.complete),
          hosts(findings)
        ].compact.join(" ")
      end

      #: (Experiment) -> String
      def self.own_margins(experiment) = experiment.margins.map { |metric, margin| ", or #{Numbers.percent(margin)} for #{metric}" }.join

      #: (Analysis::Findings) -> String?
      def self.hosts(findings)
        count = findings.run.rounds.uniq(&:host_name).size
        "Only ratios are pooled over the #{count} hosts. A workload's values with a unit are those of the host that has most of its rounds." if count > 1
      end
      private_class_method :own_margins, :hosts
    end
  end
end
