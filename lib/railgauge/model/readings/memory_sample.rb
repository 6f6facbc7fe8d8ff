# frozen_string_literal: true

module Railgauge
  # One reading of a process tree's memory, from the kernel and from each Ruby's heap. docs/formats.md has the fields.
  class MemorySample < Reading
    defaults(
      rss: nil, private: nil, workers: [], heap: nil, slots: nil, live_slots: nil, marked_slots: nil,
      gc_count: nil, major_gc_count: nil, pools: nil, live: nil, outside_heap: nil, anonymous: nil, jit: nil,
      contents: nil
    )

    # The actions so far or, for a command, the seconds.
    attr_reader :at #: Integer | Float
    # Bytes over the whole tree.
    attr_reader :pss #: Integer
    attr_reader :rss #: Integer?
    attr_reader :private #: Integer?
    attr_reader :anonymous #: Integer?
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
    # The bytes that a JIT holds.
    attr_reader :jit #: Integer?
    # The bytes that strings, arrays and hashes hold outside their slots. Only a leak check reads them.
    attr_reader :contents #: Integer?

    # @rbs override
    def self.stored_fields(object)
      workers = Array(object["workers"]).map { |worker| ProcessMemory.from_stored(worker) }
      pools = object["pools"]&.map { |pool| HeapPool.from_list(pool) }
      super.merge(workers:, pools:)
    end

    #: () -> Integer
    def rss_beside_largest = workers.empty? ? 0 : rss.to_i - workers.map(&:rss).max.to_i

    # Resident bytes that are neither Ruby's pages nor a JIT's, nor a file's if that is known. Pages that processes
    # share count in each, so only a change in this means anything.
    #: () -> Integer
    def native_bytes = (anonymous || rss || pss) - heap.to_i - jit.to_i
  end
end
