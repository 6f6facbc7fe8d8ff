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
        rounds = run.rounds_of(workload)
        counts = rounds.map { |round| round.action_names.tally }.reduce({}) { |sum, more| sum.merge(more) { |_, one, other| one + other } }
        counts.sort_by { |action, count| [-count, action] }.map do |action, count|
          alone = run.with(rounds: rounds.map { |round| only(round, action) })
          new(
            workload:, action:, share: count.to_f / counts.values.sum, descriptions: Description.all(alone, workload),
            comparisons: Comparisons.new(alone, workload).all.map { |comparison| comparison.with(primary: false) }
          )
        end
      end

      #: (Round, String) -> Round
      def self.only(round, action) = round.with(trials: round.trials.map { |trial| trial.with(readings: trial.actions.fetch(action, {})) })
      private_class_method :only
    end
  end
end
