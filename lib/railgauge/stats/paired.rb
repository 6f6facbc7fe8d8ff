# frozen_string_literal: true

module Railgauge
  module Stats
    # Estimates from readings taken in pairs, where whatever a pair shares cancels.
    module Paired
      #: (Array[Float], Array[Float]) -> Estimate
      def self.log_ratio(baseline, variant)
        raise ArgumentError, "only positive readings have a logarithm" unless (baseline + variant).all?(&:positive?)

        Estimate.of(changes(baseline, variant) { |before, after| Math.log(after / before) })
      end

      #: (Array[Float], Array[Float]) -> Estimate
      def self.difference(baseline, variant)
        scale = (baseline + variant).map(&:abs).max.to_f
        Estimate.of(changes(baseline, variant) { |before, after| after - before }, scale:)
      end

      #: (Array[Float], Array[Float]) { (Float, Float) -> Float } -> Array[Float]
      def self.changes(baseline, variant)
        if baseline.size != variant.size
          raise ArgumentError, "#{baseline.size} readings cannot pair with #{variant.size}"
        end

        Array.new(baseline.size) { |index| yield baseline.fetch(index).to_f, variant.fetch(index).to_f }
      end

      private_class_method :changes
    end
  end
end
