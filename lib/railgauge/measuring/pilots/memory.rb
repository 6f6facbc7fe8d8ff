# frozen_string_literal: true

require "json"

module Railgauge
  module Measuring
    module Pilots
      # Keeps the lessons of a pilot in the cache, so that the next pilot of the same programs can be short.
      # No finding is kept, and the short pilot checks that the programs still go at the pace that they had.
      class Memory
        # The programs no longer behave as they did. The pilot must begin again, in full.
        class Stale < StandardError; end

        # The machine may be this much slower or quicker than it was, and the variants' ratio may be this far off.
        MOST_OWN_GAP = Math.log(3) #: Float
        MOST_PAIRED_GAP = Math.log(1.5) #: Float

        # @rbs @shelf: System::Caching::Shelf
        # @rbs @key: String
        # @rbs @lessons: Array[Lesson] -- as they were recalled
        # @rbs @observations: Array[PilotObservation] -- of the latest full pilot
        # @rbs @kept: bool
        # @rbs @allowance: Trials::Allowance

        # `inputs` are digests of all that the programs are known to depend on.
        #: (Array[String], allowance: Trials::Allowance) -> void
        def initialize(inputs, allowance:)
          @shelf = System::Caching::Shelf.new("pilots")
          @key = System::Cache.key(VERSION, *Lesson.fields, *inputs)
          @allowance = allowance
          @observations = []
          @kept = false
          stored = JSON.parse(@shelf.read(@key) || "[]").map { |fields| Store::Records.load(Lesson, fields) }
          @lessons = affordable?(stored) ? stored : []
        end

        #: () -> bool
        def recalls? = @lessons.any?

        # Takes what a pilot saw of all variants, and gives it with what is remembered.
        #: (Array[PilotObservation]) -> Array[PilotObservation]
        def complete(observations)
          return @observations = observations unless recalls?

          gaps = observations.map.with_index { |seen, index| @lessons.fetch(index).gap_to(seen) }
          raise Stale unless alike?(gaps)

          observations.map.with_index { |seen, index| @lessons.fetch(index).complete(seen) }
        end

        # A pilot that met anything unusual might need its full length to meet it again, so it is not kept.
        #: (Pilot) -> void
        def keep(pilot)
          return forget unless plain?(pilot)
          return if recalls? || @observations.empty? || @observations.any?(&:gc_rhythm)
          return if @allowance.limited? && !@observations.all?(&:settled)

          @shelf.write(@key, JSON.generate(@observations.map { |seen| Store::Records.dump(Lesson.of(seen)) }))
          @kept = true
        end

        #: () -> void
        def forget
          @shelf.write(@key, "[]") if recalls? || @kept
          @lessons = []
          @observations = []
        end

        private

        #: (Array[Lesson]) -> bool
        def affordable?(lessons)
          lessons.all? { |lesson| lesson.warmup * lesson.turn_seconds <= @allowance.for_pilot(Float::INFINITY) }
        end

        #: (Array[Float]) -> bool
        def alike?(gaps) = gaps.all? { |gap| gap.abs < MOST_OWN_GAP && (gap - gaps.fetch(0)).abs < MOST_PAIRED_GAP }

        #: (Pilot) -> bool
        def plain?(pilot)
          return false if pilot.schedule == "isolated" || pilot.parallel || pilot.uses_shared_temp
          return false if pilot.refusals.any? || pilot.differences.any?

          pilot.jobs&.left_out.to_a.empty?
        end
      end
    end
  end
end
