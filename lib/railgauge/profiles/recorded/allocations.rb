# frozen_string_literal: true

module Railgauge
  module Profiles
    module Recorded
      # The allocation profiler's exact totals, and what it could not see.
      class Allocations < Value
        attr_reader :objects #: Integer
        attr_reader :slot_bytes #: Integer
        # What Ruby asked of malloc, and what native libraries did.
        attr_reader :malloc_bytes #: Integer
        attr_reader :native_bytes #: Integer
        attr_reader :gc_seconds #: Float
        # Allocated where no stack can be taken.
        attr_reader :unseen_bytes #: Integer
        # By GC.stat, as a check on `objects`.
        attr_reader :counted_objects #: Integer
        attr_reader :sees_mallocs #: bool
        # Whether it ran out of room for stacks or survivors.
        attr_reader :full #: bool

        #: (Hash[String, untyped]) -> Allocations
        def self.from_probe(answer)
          objects, slot_bytes, malloc_bytes, native_bytes, gc_seconds = answer.fetch("totals")
          new(
            objects:, slot_bytes:, malloc_bytes:, native_bytes:, gc_seconds:,
            unseen_bytes: answer.fetch("unseen_bytes"), counted_objects: answer.fetch("counted_objects"),
            sees_mallocs: answer.fetch("mallocs"), full: answer.fetch("full")
          )
        end

        # Ruby's own, which bring a GC nearer.
        #: () -> Integer
        def bytes = slot_bytes + malloc_bytes

        # Under the names that samples have for them.
        #: () -> Costs::t
        def totals
          {objects:, slot_bytes:, malloc_bytes:, native_bytes:, gc_s: gc_seconds}.transform_values(&:to_f)
        end
      end
    end
  end
end
