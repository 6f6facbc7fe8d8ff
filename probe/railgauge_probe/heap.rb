# frozen_string_literal: true

module RailgaugeProbe
  # The size and use of Ruby's own heap. Pages and slots differ in size between versions and builds, so both are asked
  # for.
  module Heap
    def self.report
      stat = Collector.stat
      return {"gc_count" => stat[:count]} unless stat[:heap_available_slots] && defined?(GC::INTERNAL_CONSTANTS)

      {
        "heap" => stat[:heap_allocated_pages] * page_bytes,
        "slots" => stat[:heap_available_slots],
        "live_slots" => stat[:heap_live_slots],
        "marked_slots" => stat[:heap_marked_slots],
        "gc_count" => stat[:count],
        "major_gc_count" => stat[:major_gc_count],
        "jit" => Jit.held_bytes,
        "pools" => pools(stat)
      }
    end

    def self.page_bytes
      constants = GC::INTERNAL_CONSTANTS
      return constants[:HEAP_PAGE_SIZE] if constants[:HEAP_PAGE_SIZE]

      slots_in_page = constants[:HEAP_PAGE_OBJ_LIMIT] || constants[:HEAP_OBJ_LIMIT]
      slots_in_page * slot_bytes
    end

    def self.slot_bytes
      GC::INTERNAL_CONSTANTS[:BASE_SLOT_SIZE] || GC::INTERNAL_CONSTANTS[:RVALUE_SIZE]
    end

    # Each as its slot's size, its slots, and how many are live.
    def self.pools(stat)
      return [[slot_bytes, stat[:heap_available_slots], stat[:heap_live_slots]]] unless GC.respond_to?(:stat_heap)

      GC.stat_heap.values.map do |pool|
        slots = pool[:heap_eden_slots] + pool[:heap_tomb_slots].to_i
        [pool[:slot_size], slots, live_slots_in(pool)]
      end
    end

    # Ruby 3.2 does not count objects for each pool.
    def self.live_slots_in(pool)
      return unless pool[:total_allocated_objects]

      pool[:total_allocated_objects] - pool[:total_freed_objects]
    end
  end
end
