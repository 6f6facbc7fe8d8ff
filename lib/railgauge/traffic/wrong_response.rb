# frozen_string_literal: true

module Railgauge
  module Traffic
    # The app answered, but not as the scenario expects, so its time says nothing about the work that was meant.
    class WrongResponse < MeasureError
      include ActionFailure
    end
  end
end
