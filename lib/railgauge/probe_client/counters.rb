# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What Ruby has counted since a process began. An engine or version that does not count one leaves it nil.
    class Counters < Reading
      defaults allocations: nil, gc_count: nil, major_gc_count: nil, gc_time: nil

      attr_reader :allocations #: (Integer | Float)?
      attr_reader :gc_count #: (Integer | Float)?
      attr_reader :major_gc_count #: (Integer | Float)?
      attr_reader :gc_time #: Float?

      #: (Array[Counters]) -> Counters
      def self.sum(parts) = from_stored(Totals.sum(parts.map(&:by_metric)))

      # Those that were counted.
      #: () -> Hash[String, Float]
      def by_metric = to_h.compact.to_h { |field, count| [field.to_s, Float(count)] }
    end
  end
end
