# frozen_string_literal: true

module Railgauge
  module Staging
    module Cached
      # All that came of one step.
      class Result < Value
        defaults changes: {}, dumps: {}, refusals: [], secrets: []

        attr_reader :value #: untyped
        # By its path in the app, the file that has each change, or nil for what is gone.
        attr_reader :changes #: Hash[String, String?]
        # By the name of each database on a server that it has changed, the file that has all of it.
        attr_reader :dumps #: Hash[String, String]
        attr_reader :refusals #: Array[Refusal]
        attr_reader :secrets #: Array[String]
      end
    end
  end
end
