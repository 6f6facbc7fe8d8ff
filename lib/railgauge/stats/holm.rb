# frozen_string_literal: true

module Railgauge
  module Stats
    # Holm's step-down correction, for a family of tests that are each made once.
    module Holm
      # The adjusted p values, in the order given.
      #: (Array[Float]) -> Array[Float]
      def self.adjust(p_values)
        adjusted = p_values.dup
        floor = 0.0
        p_values.each_index.sort_by { |index| p_values.fetch(index) }.each_with_index do |index, rank|
          floor = (p_values.fetch(index) * (p_values.size - rank)).clamp(floor, 1.0)
          adjusted[index] = floor
        end
        adjusted
      end

      #: (Array[Float], ?alpha: Float) -> Array[bool]
      def self.rejections(p_values, alpha: 0.05) = adjust(p_values).map { |p_value| p_value <= alpha }
    end
  end
end
