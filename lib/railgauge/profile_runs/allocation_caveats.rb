# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # The doubts that the allocation profiler's own totals raise about a profile.
    class AllocationCaveats
      RACTOR = Caveat.new(
        code: "ractor",
        message: "A Ractor started, so the allocation profiler stopped: there are no bytes, objects or GC."
      ) #: Caveat
      FULL = Caveat.new(
        code: "profile_full",
        message: "There were more stacks or survivors than the profiler has room for, " \
          "so some are charged to a caller, or left out. Use fewer actions."
      ) #: Caveat

      # With fewer objects than this range has, nobody asks for their shares. With more, the samples are enough.
      ROUGHLY_SAMPLED_OBJECTS = 100..40_000 #: Range[Integer]

      # @rbs @processes: Array[Profiles::Recorded::Allocations]
      # @rbs @count: Integer
      # @rbs @sampled: bool

      # `processes` has the totals of each, over `count` actions in all.
      #: (Array[Profiles::Recorded::Allocations], count: Integer, sampled: bool) -> void
      def initialize(processes, count:, sampled:)
        @processes = processes
        @count = count
        @sampled = sampled
      end

      #: () -> Array[Caveat]
      def to_a = [slots_only, profile_full, objects_missed, few_samples, unseen_bytes].compact

      private

      #: () -> Integer
      def objects = @processes.sum(&:objects)

      #: () -> Caveat?
      def slots_only
        return if @processes.all?(&:sees_mallocs)

        message = "Calls of malloc cannot be seen on this system, so bytes are only those of Ruby's slots."
        Caveat.new(code: "slots_only", message:)
      end

      #: () -> Caveat?
      def profile_full = (FULL if @processes.any?(&:full))

      #: () -> Caveat?
      def objects_missed
        counted = @processes.sum(&:counted_objects)
        tolerated = counted / 100 + 10
        return if (objects - counted).abs <= tolerated

        message = "The profiler saw #{objects} objects, and GC.stat counted #{counted}."
        Caveat.new(code: "objects_missed", message:)
      end

      #: () -> Caveat?
      def few_samples
        return unless @sampled && ROUGHLY_SAMPLED_OBJECTS.cover?(objects)

        message = "Only #{objects} objects were allocated, so their shares are rough. Use --exact, or more actions."
        Caveat.new(code: "few_samples", message:)
      end

      #: () -> Caveat?
      def unseen_bytes
        seen = @processes.sum { |process| process.bytes + process.native_bytes }
        unseen = @processes.sum(&:unseen_bytes)
        tolerated = seen / 50 + 65_536
        return if unseen <= tolerated

        size = Profiles::Units.text(:bytes, unseen.fdiv(@count))
        message = "Another #{size} for each was allocated without the GVL or during a GC, where no stack can be taken."
        Caveat.new(code: "unseen_bytes", message:)
      end
    end
  end
end
