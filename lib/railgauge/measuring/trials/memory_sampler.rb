# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # One reading of a process tree's memory, from the kernel and from each Ruby's heap. docs/memory.md describes its fields.
      module MemorySampler
        SUMS = %w[heap slots live_slots marked_slots gc_count major_gc_count].freeze #: Array[String]

        # `heaps` are the probe's answers, one for each process that serves.
        #: (System::ProcessTree, Array[Hash[String, untyped]], at: Float | Integer) -> Hash[String, untyped]
        def self.of(tree, heaps, at:)
          sizes = tree.sizes
          totals = %w[pss rss private].to_h { |name| [name, sizes.values.sum { |each| each.fetch(name) }] }
          workers = heaps.filter_map { |heap| sizes[heap.fetch("pid")] }
          {"at" => at, **totals, "workers" => workers, **sums(heaps, sizes)}
        end

        #: (Array[Hash[String, untyped]], Hash[Integer, Hash[String, Integer]]) -> Hash[String, untyped]
        def self.sums(heaps, sizes)
          found = SUMS.select { |name| heaps.any? && heaps.all? { |heap| heap[name] } }.to_h { |name| [name, heaps.sum { |heap| heap[name] }] }
          return found unless found["heap"]

          pools = heaps.flat_map { |heap| heap.fetch("pools") }.group_by(&:first).map { |size, same| [size, same.sum { |pool| pool[1] }, (same.sum(&:last) if same.all?(&:last))] }
          live = pools.all?(&:last) ? pools.sum { |size, _, count| size * count } : found["heap"] * found["live_slots"] / found["slots"]
          found.merge("pools" => pools, "live" => live, "outside_heap" => heaps.sum { |heap| [sizes.dig(heap["pid"], "rss").to_i - heap["heap"], 0].max })
        end
        private_class_method :sums
      end
    end
  end
end
