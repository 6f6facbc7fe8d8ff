# frozen_string_literal: true

module Railgauge
  module Reports
    # What a reader must know of the intervals and verdicts.
    module Legend
      #: (Analysis::Findings) -> String?
      def self.of(findings)
        return if findings.comparisons.empty?

        plan = findings.run.plan
        looks = [plan.looks.take(plan.looks.size - 1).join(", "), plan.looks.last.to_s].reject(&:empty?).join(" or ")
        [
          "Intervals are at #{Numbers.percent(plan.level)} and the margin is #{Numbers.percent(plan.experiment.margin)}#{own_margins(plan.experiment)}.",
          ("An exploratory verdict is a lead, not proof." unless findings.comparisons.all?(&:primary)), ("A new verdict is given only after #{looks} rounds." unless findings.complete)
        ].compact.join(" ")
      end

      #: (Experiment) -> String
      def self.own_margins(experiment) = experiment.margins.map { |metric, margin| ", or #{Numbers.percent(margin)} for #{metric}" }.join
      private_class_method :own_margins
    end
  end
end
