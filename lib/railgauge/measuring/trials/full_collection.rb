# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # A major GC on request, whose time shows what one costs a program.
      module FullCollection
        # Gives its seconds.
        #: (_Program) -> Float
        def self.time(program) = System::Clock.seconds_of { program.probe.collect_garbage }
      end
    end
  end
end
