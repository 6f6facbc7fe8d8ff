# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # The size and use of one process's Ruby heap. Other engines tell little more than their count of collections.
    class HeapReport < Reading
      defaults heap: nil, slots: nil, live_slots: nil, marked_slots: nil, gc_count: nil, major_gc_count: nil, pools: []
      defaults jit: nil

      attr_reader :pid #: Integer
      # The bytes of its pages.
      attr_reader :heap #: Integer?
      attr_reader :slots #: Integer?
      attr_reader :live_slots #: Integer?
      attr_reader :marked_slots #: Integer?
      attr_reader :gc_count #: Integer?
      attr_reader :major_gc_count #: Integer?
      # The bytes that its JIT holds.
      attr_reader :jit #: Integer?
      attr_reader :pools #: Array[HeapPool]

      # @rbs override
      def self.stored_fields(object)
        pools = Array(object["pools"]).map { |pool| HeapPool.from_list(pool) }
        super.merge(pools:)
      end
    end
  end
end
