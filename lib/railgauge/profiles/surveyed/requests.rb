# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # The requests of one action, over a whole trial.
      class Requests < Reading
        attr_reader :label #: String
        # Of each.
        attr_reader :seconds #: Array[Float]
        # Of all replies' bodies.
        attr_reader :bytes #: Integer
      end
    end
  end
end
