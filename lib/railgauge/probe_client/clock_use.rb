# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What a script has done that would let it notice being stopped and resumed.
    class ClockUse < Reading
      # Readings of the wall clock and threads started, since the counting began.
      attr_reader :readings #: Integer
      # Those that are alive, the probe's among them.
      attr_reader :threads #: Integer
    end
  end
end
