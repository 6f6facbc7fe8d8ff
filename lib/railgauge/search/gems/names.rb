# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # Names a group of gems in a few words.
      module Names
        MOST = 3 #: Integer

        #: (Array[String]) -> String
        def self.of(names)
          return names.join(", ") if names.size <= MOST

          "#{names.first(MOST).join(", ")} and #{names.size - MOST} more"
        end
      end
    end
  end
end
