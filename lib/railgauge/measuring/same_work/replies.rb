# frozen_string_literal: true

module Railgauge
  module Measuring
    module SameWork
      # The replies that every variant gave to the same steps, kept to be compared once nothing is timed.
      class Replies
        # @rbs @slots: Array[Staging::Slot]
        # @rbs @witnesses: Hash[String, Work::Witness]

        # Without slots, it keeps none.
        #: (Array[Staging::Slot]) -> void
        def initialize(slots)
          @slots = slots
          @witnesses = slots.to_h { |slot| [slot.name, Work::Witness.new] }
        end

        # Keeps those of the last servers that the block starts.
        #: [T] () { () -> T } -> T
        def keep
          @slots.each { |slot| slot.witness = @witnesses.fetch(slot.name) }
          yield
        ensure
          @slots.each { |slot| slot.witness = nil }
        end

        # They may hold a hundred megabytes.
        #: () -> void
        def discard = @witnesses.each_value(&:start)

        #: () -> bool
        def comparable? = @witnesses.values.map { |witness| witness.steps.size }.uniq.one?

        #: () -> Array[Traffic::Step]
        def steps = @witnesses.values.fetch(0).steps

        # By variant.
        #: () -> Hash[String, Work::Transcript]
        def transcripts = @witnesses.transform_values { |witness| Work::Transcript.new(deeds: witness.deeds) }
      end
    end
  end
end
