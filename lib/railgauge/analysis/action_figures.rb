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
      attr_reader :splits #: Array[TimeSplit]

      # The most frequent first.
      #: (Run, String) -> Array[ActionFigures]
      def self.all(run, workload)
        counts = {} #: Hash[String, Integer]
        run.rounds_of(workload).each { |round| round.action_names.tally(counts) }
        run.pilot_of(workload)&.rare_samples&.each_key { |action| counts[action] ||= 0 } if counts.any?
        total = counts.values.sum(0)
        by_frequency = counts.sort_by { |action, count| [-count, action] }
        by_frequency.map { |action, count| of(run, workload, action, share: count.fdiv(total)) }
      end

      #: (Run, String, String, share: Float) -> ActionFigures
      def self.of(run, workload, action, share:)
        comparisons = Comparisons.new(run, workload, action:).all
        exploratory = comparisons.map { |comparison| comparison.with(primary: false) }
        descriptions = Description.all(run, workload, action:)
        splits = TimeSplit.all(run, workload, action)
        new(workload:, action:, share:, comparisons: exploratory, descriptions:, splits:)
      end

      private_class_method :of

      #: (String, String) -> Float?
      def mean_of(variant, metric) = descriptions.find { |one| one.variant == variant && one.metric == metric }&.mean

      #: (String, String) -> Comparison?
      def comparison_of(variant, metric) = comparisons.find { |one| one.variant == variant && one.metric == metric }
    end
  end
end
