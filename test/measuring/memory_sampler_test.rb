# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MemorySamplerTest < Test
    MASTER = ProcessMemory.new(pss: 1000, rss: 3000, private: 500)
    WORKER = ProcessMemory.new(pss: 2000, rss: 4000, private: 1500)
    TREE = Struct.new(:sizes).new({1 => MASTER, 2 => WORKER, 3 => WORKER})

    def test_the_kernel_counts_every_process_and_the_heaps_only_workers
      sample = sample_of(heap(2), heap(3))
      assert_equal [5000, 11_000, 3500], [sample.pss, sample.rss, sample.private]
      assert_equal [WORKER, WORKER], sample.workers
      assert_equal [2400, 40, 20], [sample.heap, sample.slots, sample.live_slots]
      assert_equal 2 * (4000 - 1200), sample.outside_heap
    end

    def test_live_bytes_come_from_the_pools
      sample = sample_of(heap(2), heap(3))
      assert_equal [[40, 20, 16], [80, 20, 4]], sample.pools.map(&:to_a)
      assert_equal 40 * 16 + 80 * 4, sample.live
    end

    def test_without_counts_by_pool_live_slots_have_the_mean_size
      uncounted = heap(2).with(pools: [HeapPool.new(slot_bytes: 40, slots: 20, live_slots: nil)])
      assert_equal 600, sample_of(uncounted).live
    end

    def test_what_one_worker_cannot_tell_is_absent
      stored = sample_of(heap(2), ProbeClient::HeapReport.new(pid: 3, gc_count: 1)).to_stored
      assert_equal %w[at pss rss private workers gc_count], stored.keys
    end

    private

    def sample_of(*heaps) = Measuring::Trials::MemorySampler.new(TREE).sample_with(heaps, at: 0)

    def heap(pid)
      pools = [HeapPool.from_list([40, 10, 8]), HeapPool.from_list([80, 10, 2])]
      ProbeClient::HeapReport.new(pid:, heap: 1200, slots: 20, live_slots: 10, gc_count: 3, pools:)
    end
  end
end
