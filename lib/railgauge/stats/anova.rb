# frozen_string_literal: true

module Railgauge
  module Stats
    # One-way analysis of variance: whether groups differ by more than the spread within them accounts for.
    module Anova
      # The chance of means this far apart if the groups were alike. Nil unless there are two groups, and one has two values.
      #: (Array[Array[Float]]) -> Float?
      def self.p_value(groups)
        all = groups.flatten
        between_df = groups.size - 1
        within_df = all.size - groups.size
        return unless between_df.positive? && within_df.positive?

        total = squares(all)
        return 1.0 if total.zero?

        share = Float((groups.map { |group| squares(group) }.sum(0.0) / total).clamp(0.0, 1.0))
        IncompleteBeta.regularized(share, Float(1.0 - share), within_df / 2.0, between_df / 2.0)
      end

      #: (Array[Float]) -> Float
      def self.squares(values) = values.one? ? 0.0 : Descriptive.variance(values) * (values.size - 1)
      private_class_method :squares
    end
  end
end
