# frozen_string_literal: true

module Railgauge
  module Outside
    module Wire
      # What the probe tells of a connection that it has led to the server of answers.
      class Caller < Reading
        defaults token: "", host: "", port: 0, open: false, site: "", verifies: true, trusted: []
        defaults began_at: 0.0, certificate: nil, key: nil

        attr_reader :token #: String
        # What the app connected to, and whether the fence would have let it.
        attr_reader :host #: String
        attr_reader :port #: Integer
        attr_reader :open #: bool
        # On the monotonic clock.
        attr_reader :began_at #: Float
        # The app's lines that led to it, while recording.
        attr_reader :site #: String
        # The rest is the app's TLS. It trusts files, folders and certificates in PEM.
        attr_reader :verifies #: bool
        attr_reader :trusted #: Array[String]
        attr_reader :certificate #: String?
        attr_reader :key #: String?
      end
    end
  end
end
