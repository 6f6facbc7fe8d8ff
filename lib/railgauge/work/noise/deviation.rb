# frozen_string_literal: true

module Railgauge
  module Work
    module Noise
      # How the lines at one place differ from the baseline's, beyond its noise.
      class Deviation < Value
        # Stands for the positions where the number of lines differs.
        RESIZED = ["resized"].freeze #: Array[Integer | String]

        defaults focus: nil

        # Where in the place, so that two runs can be seen to deviate alike.
        attr_reader :positions #: Array[Integer | String]
        attr_reader :removed #: Array[String]
        attr_reader :added #: Array[String]
        # Where the first line differs, if noise may come before that.
        attr_reader :focus #: Integer?
      end
    end
  end
end
