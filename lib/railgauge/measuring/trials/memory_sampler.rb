# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Reads a process tree's memory from the kernel, and adds what each Ruby in it has said of its heap.
      class MemorySampler
        # @rbs @sizes: Hash[Integer, ProcessMemory]

        # Of a program that has a probe to ask.
        #: (_Program, at: Integer) -> MemorySample
        def self.read(program, at:)
          tree = program.rescan
          heaps = program.probe.heaps
          new(tree).sample_with(heaps, at:)
        end

        #: (System::ProcessTree) -> void
        def initialize(tree)
          @sizes = tree.sizes
        end

        # Every process counts as a worker.
        #: (at: Float | Integer) -> MemorySample
        def sample(at:)
          sizes = @sizes.values
          MemorySample.new(
            at:, pss: sizes.sum(&:pss), rss: sizes.sum(&:rss), private: sizes.sum(&:private),
            anonymous: total(sizes.map(&:anonymous)), workers: sizes.map { |size| size.with(anonymous: nil) }
          )
        end

        # There is a heap for each process that serves.
        #: (Array[ProbeClient::HeapReport], at: Integer) -> MemorySample
        def sample_with(heaps, at:)
          counted = sample(at:).with(
            workers: heaps.filter_map { |heap| @sizes[heap.pid]&.with(anonymous: nil) },
            heap: total(heaps.map(&:heap)),
            jit: total(heaps.map(&:jit)),
            slots: total(heaps.map(&:slots)),
            live_slots: total(heaps.map(&:live_slots)),
            marked_slots: total(heaps.map(&:marked_slots)),
            gc_count: total(heaps.map(&:gc_count)),
            major_gc_count: total(heaps.map(&:major_gc_count))
          )
          return counted unless counted.heap

          pools = pools_of(heaps)
          counted.with(pools:, live: live_bytes(counted, pools), outside_heap: bytes_outside(heaps))
        end

        private

        # Nil unless every count is known.
        #: (Array[Integer?]) -> Integer?
        def total(counts)
          counts.compact.sum if counts.any? && counts.all?
        end

        #: (Array[ProbeClient::HeapReport]) -> Array[HeapPool]
        def pools_of(heaps)
          heaps.flat_map(&:pools).group_by(&:slot_bytes).map do |slot_bytes, pools|
            HeapPool.new(slot_bytes:, slots: pools.sum(&:slots), live_slots: total(pools.map(&:live_slots)))
          end
        end

        # Where Ruby does not count live slots by pool, they are taken to be of the mean size.
        #: (MemorySample, Array[HeapPool]) -> Integer
        def live_bytes(sample, pools)
          return pools.sum { |pool| pool.slot_bytes * pool.live_slots.to_i } if pools.all?(&:live_slots)

          sample.heap.to_i * sample.live_slots.to_i / sample.slots.to_i
        end

        #: (Array[ProbeClient::HeapReport]) -> Integer
        def bytes_outside(heaps)
          heaps.sum do |heap|
            resident_bytes = @sizes[heap.pid]&.rss || 0
            [resident_bytes - heap.heap.to_i, 0].max
          end
        end
      end
    end
  end
end
