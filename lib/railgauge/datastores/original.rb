# frozen_string_literal: true

module Railgauge
  module Datastores
    # A database of the user's, and the server that has it and its copies.
    class Original < Value
      # Its `database` is empty if the copies stand for none.
      attr_reader :url #: ServerStore::_Url
      attr_reader :server #: Server
      attr_reader :remote #: bool

      # The fields of a Copy in probe/railgauge_probe/database_copies.rb that follow its product and key.
      #: (String) -> Array[String]
      def fields_for(copy) = [url.database, copy, server.host, server.port.to_s, server.address, remote.to_s]
    end
  end
end
