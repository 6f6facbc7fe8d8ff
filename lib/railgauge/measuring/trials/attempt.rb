# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # One try at a pilot or a round: the variants that it runs, and its randomness.
      class Attempt < Value
        defaults allowance: Allowance.new, primary: [], memory: nil, first_round: nil, glances: false

        attr_reader :slots #: Array[Staging::Slot]
        # The round's own. It decides the actions, so that every attempt does the same work.
        attr_reader :seed #: Seed
        # For all that is arbitrary, such as who goes first. It differs from one attempt to the next.
        attr_reader :random #: Random
        # Whether its trials go on for a few actions, whose bytes are counted.
        attr_reader :glances #: bool
        # The others are a pilot's.
        attr_reader :allowance #: Allowance
        # The metrics that its rounds will be judged by, if they will be.
        attr_reader :primary #: Array[String]
        attr_reader :memory #: _Memory?
        attr_reader :first_round #: _FirstRound?

        #: (Integer, slots: Array[Staging::Slot], seed: Seed) -> Attempt
        def self.numbered(number, slots:, seed:) = new(slots:, seed:, random: seed.random("attempt", number))

        #: () -> Workload
        def workload = slots.fetch(0).workload

        #: () -> Attempt
        def shuffled = with(slots: slots.shuffle(random:))

        # The programs of some of its slots, in the order of those.
        #: [P < _Program] (Array[P]) -> Array[P]
        def in_order(programs) = programs.sort_by { |program| slots.index(program.slot).to_i }

        # Whether an earlier pilot's lessons let this one be short.
        #: () -> bool
        def recalls? = memory&.recalls? || false

        # A part for each variant. All parts draw from the same `random`.
        #: () -> Array[Attempt]
        def one_by_one = slots.map { |slot| with(slots: [slot]) }

        # The parts whose variants are alive together.
        #: (isolated: bool) -> Array[Attempt]
        def groups(isolated:) = isolated ? one_by_one : [self]

        # Gives every variant fresh files and resources, for the length of the block.
        #: [T] () { () -> T } -> T
        def with_fresh_slots
          slots.each { |slot| slot.resources.prepare_trial } if slots.size > 1
          slots.each(&:start_trial)
          yield
        ensure
          slots.each(&:stop_trial)
        end
      end
    end
  end
end
