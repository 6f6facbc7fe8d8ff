# frozen_string_literal: true

module Railgauge
  module Analysis
    # The figures of one kind of action by itself. They are exploratory, whatever the metric.
    class ActionFigures < Value
      attr_reader :workload #: String
      attr_reader :action #: String
      # Its part of the timed actions, as a fraction.
      attr_reader :share #: Float
      attr_reader :comparisons #: Array[Comparison]
      attr_reader :descriptions #: Array[Description]

      # The most frequent first.
      #: (Run, String) -> Array[ActionFigures]
      def self.all(run, workload)
        counts = {} #: Hash[String, Integer]
        run.rounds_of(workload).each { |round| round.action_names.tally(counts) }
        counts.sort_by { |action, count| [-count, action] }.map do |action, count|
          new(
            workload:, action:, share: count.to_f / counts.values.sum, descriptions: Description.all(run, workload, action:),
            comparisons: Comparisons.new(run, workload, action:).all.map { |comparison| comparison.with(primary: false) }
          )
        end
      end
    end
  end
end
