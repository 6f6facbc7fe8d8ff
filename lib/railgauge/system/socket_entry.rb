# frozen_string_literal: true

module Railgauge
  module System
    # A TCP socket that one process holds: a listener, or one end of a connection.
    class SocketEntry < Value
      attr_reader :pid #: Integer
      attr_reader :listening #: bool
      attr_reader :local_port #: Integer
      # Zero for a listener.
      attr_reader :remote_port #: Integer
      # Whether its own address is one that only this machine can reach.
      attr_reader :loopback #: bool
    end
  end
end
