# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # Some actions of a leak check, with a sample after a full collection before them and after each step.
      # All its rates are for each action.
      class Span
        STEPS = 6 #: Integer
        # The last requests and the like leave this much behind by chance, so less growth in a span proves nothing.
        NOISE_BYTES = 64.0 * 1024 #: Float
        # The kernel's count also moves with malloc's arenas and caches, so only this much of it is believed.
        LEAST_RESIDENT_BYTES = 2.0 * 1024 * 1024 #: Float
        # Growth has ended if the second half has under this share of the whole span's rate.
        ENDED_SHARE = 0.125 #: Float

        # @rbs @samples: Array[MemorySample]

        # There are at least two samples, and each knows Ruby's heap.
        #: (Array[MemorySample]) -> void
        def initialize(samples)
          @samples = samples
        end

        #: () -> Float
        def actions = last.at.to_f - @samples.fetch(0).at.to_f

        #: () -> Integer
        def steps = @samples.size - 1

        # The least rate that it can tell from chance.
        #: () -> Float
        def resolution = NOISE_BYTES / actions

        # Its first and its second half.
        #: () -> Array[Span]
        def halves = [Span.new(@samples.first(steps / 2 + 1)), Span.new(@samples.drop(steps / 2))]

        # Objects that survive.
        #: () -> Float
        def objects = rate { |sample| sample.live_slots.to_f }

        # The bytes of their slots.
        #: () -> Float
        def slot_bytes = rate { |sample| live_bytes(sample) }

        # The bytes that strings, arrays and hashes hold outside their slots.
        #: () -> Float
        def content_bytes = rate { |sample| sample.contents.to_f }

        # What Ruby holds more at its end than at its start.
        #: () -> Float
        def gain = (held_by(last) - held_by(@samples.fetch(0))) / actions

        # Whether Ruby holds more after nearly every step.
        #: () -> bool
        def keeps_rising?
          gains = step_rates { |before, after| held_by(after) - held_by(before) }
          gains.count(&:positive?) >= steps - 1
        end

        # What the kernel counts outside Ruby's heap and its JIT, if it rises evenly. A new arena is one step, and no
        # rate.
        #: () -> Float
        def resident_bytes
          rates = step_rates { |before, after| resident_gain(before, after) }.sort
          usual = Stats::Descriptive.median(rates)
          # Of a whole span, one step may be lower: malloc gives pages back when it likes.
          lowest = rates.fetch((steps < STEPS) ? 0 : 1)
          (usual.positive? && lowest >= usual / 2) ? usual : 0.0
        end

        private

        #: () -> MemorySample
        def last = @samples.fetch(-1)

        #: (MemorySample) -> Float
        def held_by(sample) = live_bytes(sample) + sample.contents.to_f

        # Where Ruby does not count by pool, each object counts as the smallest slot.
        #: (MemorySample) -> Float
        def live_bytes(sample)
          pools = sample.pools.to_a
          return sample.live.to_f if pools.all?(&:live_slots)

          sample.live_slots.to_f * pools.map(&:slot_bytes).min.to_i
        end

        # A page that Ruby frees may stay with malloc, so a heap that shrinks is no growth outside it.
        #: (MemorySample, MemorySample) -> Float
        def resident_gain(before, after)
          heap_loss = [before.heap.to_i - after.heap.to_i, 0].max.to_i
          (after.native_bytes - before.native_bytes - heap_loss).to_f
        end

        #: () { (MemorySample, MemorySample) -> Float } -> Array[Float]
        def step_rates
          @samples.each_cons(2).map do |pair|
            before = pair.fetch(0)
            after = pair.fetch(1)
            yield(before, after) / (after.at.to_f - before.at.to_f)
          end
        end

        # The slope of the whole or, where a cache filled in the first half, of the second.
        #: () { (MemorySample) -> Float } -> Float
        def rate
          points = @samples.map { |sample| [sample.at.to_f, yield(sample)] } #: Array[[Float, Float]]
          whole = Stats::Descriptive.slope(points)
          late = Stats::Descriptive.slope(points.drop(steps / 2))
          (late.abs < whole * ENDED_SHARE) ? late : whole
        end
      end
    end
  end
end
