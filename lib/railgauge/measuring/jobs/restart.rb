# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # What is done with the jobs has changed, so that the pilot or round under way must begin again.
      class Restart < StandardError
      end
    end
  end
end
