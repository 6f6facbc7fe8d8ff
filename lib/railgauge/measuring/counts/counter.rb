# frozen_string_literal: true

module Railgauge
  module Measuring
    module Counts
      # The base of what counts something in one program, over actions that are not timed.
      class Counter
        # @rbs @program: _Program
        # @rbs @idle: Hash[String, Float] -- what asking the program costs by itself

        # The names of those that it reads.
        #: () -> Array[String]
        def self.metrics = raise(NotImplementedError)

        # Whether this machine, and a variant that has shown that set-up, can have it.
        #: (Rubies::Launch, Setup?) -> bool
        def self.suits?(_launch, _setup) = raise(NotImplementedError)

        # Those that the variant's Ruby must start with.
        #: (Rubies::Launch, Setup?) -> Array[String]
        def self.flags_for(_launch, _setup) = []

        #: (_Program) -> void
        def initialize(program)
          @program = program
          @idle = {}
        end

        #: () -> void
        def open
          start
          @idle = stop
          start
        end

        # By metric, after that many actions. What could not be counted is left out.
        #: (Integer) -> Hash[String, Float]
        def close(actions) = readings(stop, actions)

        private

        #: () -> Rubies::Interpreter
        def ruby = @program.slot.launch.ruby

        #: () -> void
        def start = raise(NotImplementedError)

        # The totals since the start.
        #: () -> Hash[String, Float]
        def stop = raise(NotImplementedError)

        #: (Hash[String, Float], Integer) -> Hash[String, Float]
        def readings(_totals, _actions) = raise(NotImplementedError)

        # The part of a total that the actions caused. Nil if there is no such total.
        #: (Hash[String, Float], String) -> Float?
        def net(totals, name)
          total = totals[name]
          [total - @idle.fetch(name, 0.0), 0.0].max.to_f if total
        end
      end
    end
  end
end
