# frozen_string_literal: true

module Railgauge
  module Datastores
    # A database server of the user's, as a driver finds it.
    class Server < Value
      defaults address: "", identity: "", role: ""

      # A name or a numeric address, or else a socket or its folder. Empty for the driver's usual socket.
      attr_reader :host #: String
      attr_reader :port #: Integer
      # Once it has been reached: the numeric address that answered, a text that no other server gives, and who has
      # logged in.
      attr_reader :address #: String
      attr_reader :identity #: String
      attr_reader :role #: String

      #: () -> bool
      def local?
        return System::HostNames.local?(address) unless address.empty?

        host.empty? || host.start_with?("/", "@") || System::HostNames.local?(host)
      end

      # As `allow` takes it.
      #: () -> String
      def to_s = host.include?(":") ? "[#{host.downcase}]:#{port}" : "#{host.downcase}:#{port}"
    end
  end
end
