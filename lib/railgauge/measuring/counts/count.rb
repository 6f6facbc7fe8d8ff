# frozen_string_literal: true

module Railgauge
  module Measuring
    module Counts
      # Plays untimed actions to programs that are alive together, under one kind of counter.
      class Count
        # Of the timed actions, the usual share of a glance, and the most.
        GLANCE_SHARE = 0.05 #: Float
        MOST_GLANCE_SHARE = 0.2 #: Float

        # @rbs @load: _Load
        # @rbs @pilot: Pilot

        #: (_Load, Pilot) -> void
        def initialize(load, pilot)
          @load = load
          @pilot = pilot
        end

        # The readings of each variant that can have the counter.
        #: (singleton(Counter), actions: Integer) -> Hash[String, Hash[String, Float]]
        def readings(kind, actions:)
          programs = @load.programs.select do |program|
            kind.suits?(program.slot.launch, @pilot.setup_of(program.slot.name))
          end
          return {} if programs.empty?

          counters = programs.to_h { |program| [program.slot.name, kind.new(program)] }
          counters.each_value(&:open)
          @load.play(actions)
          counters.transform_values { |counter| counter.close(actions) }
        end

        # The bytes of a few more actions, in processes whose trials are over. It takes in every action of the mix, and
        # there is none where that would cost much.
        #: () -> Hash[String, Hash[String, Float]]
        def glance
          actions = [(@pilot.actions * GLANCE_SHARE).floor, @load.deck_size].max
          (actions > @pilot.actions * MOST_GLANCE_SHARE) ? {} : readings(Bytes, actions:)
        end
      end
    end
  end
end
