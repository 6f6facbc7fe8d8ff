# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Knows which listening sockets belong to the program itself, since it may always talk to those.
    class OwnListeners
      # The warden hears of a `listen` just before it takes effect.
      SETTLING_SECONDS = 0.1

      attr_writer :last_listened_at

      def initialize
        @last_listened_at = 0.0
        @findings = {}
      end

      # Finding out takes milliseconds, so an answer is kept until the program opens another socket.
      def on_port?(port)
        own, found_at = @findings[port]
        return own if found_at && found_at > @last_listened_at + SETTLING_SECONDS

        found_at = Process.clock_gettime(Process::CLOCK_MONOTONIC)
        own = Fence::ProcTables.own_port?(port, Process.pid)
        @findings[port] = [own, found_at]
        own
      end

      # The name starts with "@".
      def abstract?(name) = Fence::ProcTables.own_abstract_socket?(name, Process.pid)
    end
  end
end
