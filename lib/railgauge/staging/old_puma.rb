# frozen_string_literal: true

module Railgauge
  module Staging
    # Before 7, a thread of Puma stays with a kept connection, and waits 0.2 s for its next request.
    module OldPuma
      FIRST_FAIR_VERSION = 7 #: Integer

      # Whether other users may have to wait meanwhile. The threads of a server command are not known.
      #: (Slot) -> bool
      def self.lingers?(slot)
        version = slot.gems.versions["puma"]
        return false unless version && version.to_i < FIRST_FAIR_VERSION

        server = slot.server
        slot.workload.users > server.all_threads
      end
    end
  end
end
