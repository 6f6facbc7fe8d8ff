# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # What is done with the jobs has changed, so that the pilot or round under way must begin again.
      class Restart < Exception # standard:disable Lint/InheritException -- a scenario's `rescue` must let it pass
      end
    end
  end
end
