# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # A major GC on request, whose time shows what one costs a program.
      module FullCollection
        # Gives its seconds.
        #: (_Program) -> Float
        def self.time(program)
          started_at = System::Clock.now
          program.probe.collect_garbage
          System::Clock.now - started_at
        end
      end
    end
  end
end
