# frozen_string_literal: true

module Railgauge
  module Datastores
    # A server of the user's own, to which the fence is opened because the experiment shares it.
    class SharedServer < Resource
      # @rbs @addresses: Array[String]

      # Each address is "host:port", or the path of a socket.
      #: (Array[String]) -> void
      def initialize(addresses)
        super("shared #{addresses.join(" ")}")
        @addresses = addresses
      end

      # @rbs override
      def probe_settings
        paths, reachable = @addresses.partition { |address| address.start_with?("/") }
        sockets = paths.select { |path| File.socket?(path) }.map { |path| System::Utf8.labelled(File.realpath(path)) }
        ProbeClient::ProbeSettings.of({"reachable" => reachable, "writable" => sockets})
      end
    end
  end
end
