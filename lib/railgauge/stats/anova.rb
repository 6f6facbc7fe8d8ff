# frozen_string_literal: true

module Railgauge
  module Stats
    # One-way analysis of variance: whether groups differ by more than the spread within them accounts for.
    module Anova
      # The chance of means this far apart if the groups were alike.
      # Nil unless there are two groups, and one of them has two values.
      #: (Array[Array[Float]]) -> Float?
      def self.p_value(groups)
        values = groups.flatten
        between_df = groups.size - 1
        within_df = values.size - groups.size
        return unless between_df.positive? && within_df.positive?

        total_squares = sum_of_squares(values)
        return 1.0 if total_squares.zero?

        within_squares = groups.map { |group| sum_of_squares(group) }.sum(0.0)
        within_share = Float((within_squares / total_squares).clamp(0.0, 1.0))
        IncompleteBeta.regularized(within_share, Float(1.0 - within_share), within_df / 2.0, between_df / 2.0)
      end

      # Of the distances from their mean.
      #: (Array[Float]) -> Float
      def self.sum_of_squares(values)
        return 0.0 if values.one?

        Descriptive.variance(values) * (values.size - 1)
      end

      private_class_method :sum_of_squares
    end
  end
end
