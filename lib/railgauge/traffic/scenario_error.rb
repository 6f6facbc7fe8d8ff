# frozen_string_literal: true

module Railgauge
  module Traffic
    # A mistake in a scenario's own code, met while it was loaded or played.
    class ScenarioError < InputError
      include ActionFailure
    end
  end
end
