# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # The partials that one line has rendered in one action, over a whole trial.
      class Partials < Reading
        defaults label: nil

        # The action's.
        attr_reader :label #: String?
        attr_reader :file #: String
        attr_reader :line #: Integer
        attr_reader :seconds #: Float
      end
    end
  end
end
