# frozen_string_literal: true

module Railgauge
  module Running
    module Lanes
      # What came of a round in a lane. Its texts are scrubbed, since only the lane knows all of its secrets.
      class Outcome < Value
        defaults round: nil, void: nil, trouble: nil, logs: {}

        attr_reader :round #: Round?
        attr_reader :void #: Void?
        # Why the workload must have the machine to itself from now on.
        attr_reader :trouble #: String?
        attr_reader :logs #: Hash[String, String]
      end
    end
  end
end
