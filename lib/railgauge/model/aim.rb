# frozen_string_literal: true

module Railgauge
  # What a run is for, which decides how soon it may stop.
  class Aim < Value
    # Whether it looks after every round, or only after every fifth.
    attr_reader :every_round #: bool
    # Whether it is enough to rule a loss out.
    attr_reader :gate #: bool

    VERDICT = new(every_round: true, gate: false) #: Aim
    GATE = new(every_round: true, gate: true) #: Aim
    # The first round that allows a verdict leaves the size of the change rough, and a search builds on that size.
    SIZE = new(every_round: false, gate: false) #: Aim
  end
end
