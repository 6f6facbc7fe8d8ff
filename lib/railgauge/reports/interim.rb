# frozen_string_literal: true

module Railgauge
  module Reports
    # The primary intervals so far, as one short line for a progress display.
    module Interim
      # The latest round, the time left and the intervals.
      #: (Analysis::Outlook) -> String
      def self.status(outlook)
        parts = [progress(outlook), time_left(outlook), line(outlook.comparisons)]
        parts.reject(&:empty?).join(" · ")
      end

      # It names a workload or a metric only where there are several. Empty before the first round.
      #: (Array[Comparison]) -> String
      def self.line(comparisons)
        primary = comparisons.select(&:primary)
        entries = primary.map do |comparison|
          "#{name_of(comparison, among: primary)} #{Figures.new(comparison).change_with_interval}"
        end
        entries.join(" · ")
      end

      #: (Analysis::Outlook) -> String
      def self.progress(outlook)
        workload = outlook.latest.workload
        finished = outlook.run.rounds_of(workload).size
        "#{Text.safe(workload)} round #{finished}/#{outlook.expected_rounds(workload)}"
      end

      #: (Analysis::Outlook) -> String
      def self.time_left(outlook)
        seconds = outlook.seconds_left
        seconds.positive? ? "about #{Numbers.duration(seconds)} left" : "done"
      end

      #: (Comparison, among: Array[Comparison]) -> String
      def self.name_of(comparison, among:)
        names = [comparison.variant]
        names.unshift(comparison.workload) if among.uniq(&:workload).size > 1
        names.push(comparison.metric) if among.uniq(&:metric).size > 1
        Text.safe(names.join(" "))
      end

      private_class_method :progress, :time_left, :name_of
    end
  end
end
