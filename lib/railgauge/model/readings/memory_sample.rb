# frozen_string_literal: true

module Railgauge
  # One reading of a process tree's memory, from the kernel and from each Ruby's heap. docs/memory.md has the fields.
  class MemorySample < Reading
    defaults(
      rss: nil, private: nil, workers: [], heap: nil, slots: nil, live_slots: nil, marked_slots: nil,
      gc_count: nil, major_gc_count: nil, pools: nil, live: nil, outside_heap: nil
    )

    # The actions so far or, for a command, the seconds.
    attr_reader :at #: Integer | Float
    # Bytes over the whole tree.
    attr_reader :pss #: Integer
    attr_reader :rss #: Integer?
    attr_reader :private #: Integer?
    # One for each process that serves.
    attr_reader :workers #: Array[ProcessMemory]
    # The bytes of Ruby's pages. This and all below are sums over the workers, and nil if one of them cannot tell.
    attr_reader :heap #: Integer?
    attr_reader :slots #: Integer?
    attr_reader :live_slots #: Integer?
    attr_reader :marked_slots #: Integer?
    attr_reader :gc_count #: Integer?
    attr_reader :major_gc_count #: Integer?
    attr_reader :pools #: Array[HeapPool]?
    # The bytes of live slots.
    attr_reader :live #: Integer?
    attr_reader :outside_heap #: Integer?

    # @rbs override
    def self.stored_fields(object)
      workers = Array(object["workers"]).map { |worker| ProcessMemory.from_stored(worker) }
      pools = object["pools"]&.map { |pool| HeapPool.from_list(pool) }
      super.merge(workers:, pools:)
    end
  end
end
