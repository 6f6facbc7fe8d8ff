# frozen_string_literal: true

module Railgauge
  module Reports
    # The primary intervals so far, as one short line for a progress display.
    module Interim
      # The latest round, the time left and the intervals.
      #: (Analysis::Outlook) -> String
      def self.status(outlook)
        workload = outlook.latest.workload
        round = "#{Text.safe(workload)} round #{outlook.run.rounds_of(workload).size}/#{outlook.expected_rounds(workload)}"
        left = outlook.seconds_left.positive? ? "about #{Numbers.duration(outlook.seconds_left)} left" : "done"
        [round, left, line(outlook.comparisons)].reject(&:empty?).join(" · ")
      end

      # Empty before the first round.
      #: (Array[Comparison]) -> String
      def self.line(comparisons)
        primary = comparisons.select(&:primary)
        workloads = primary.uniq(&:workload).size > 1
        metrics = primary.uniq(&:metric).size > 1
        primary.map do |comparison|
          names = [(comparison.workload if workloads), comparison.variant, (comparison.metric if metrics)]
          [*names.compact.map { |name| Text.safe(name) }, figures(comparison)].join(" ")
        end.join(" · ")
      end

      #: (Comparison) -> String
      def self.figures(comparison)
        figures = Figures.new(comparison)
        ends = figures.ends
        ends ? "#{figures.change} [#{ends.join(", ")}]" : figures.change
      end

      private_class_method :figures
    end
  end
end
