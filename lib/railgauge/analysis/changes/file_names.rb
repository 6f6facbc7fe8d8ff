# frozen_string_literal: true

module Railgauge
  module Analysis
    module Changes
      # Names changed files within a sentence.
      module FileNames
        MOST_NAMED = 3 #: Integer

        #: (Array[String]) -> String
        def self.few(paths)
          named = paths.first(MOST_NAMED).map(&:scrub).join(", ")
          (paths.size > MOST_NAMED) ? "#{named} and #{paths.size - MOST_NAMED} more" : named
        end
      end
    end
  end
end
