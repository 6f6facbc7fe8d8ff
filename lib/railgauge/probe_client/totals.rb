# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # Arithmetic on running totals that are kept by name.
    module Totals
      #: (Array[Hash[String, Float | Integer]]) -> Hash[String, Float]
      def self.sum(parts)
        totals = {} #: Hash[String, Float]
        parts.each do |part|
          part.each { |name, amount| totals[name] = totals.fetch(name, 0.0) + amount.to_f }
        end
        totals
      end

      # A total that did not exist before has grown from zero.
      #: (from: Hash[String, Float], to: Hash[String, Float]) -> Hash[String, Float]
      def self.growth(from:, to:) = to.to_h { |name, total| [name, total - from.fetch(name, 0.0)] }
    end
  end
end
