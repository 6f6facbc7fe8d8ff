# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    autoload :Destinations, File.join(__dir__, "destinations")
    autoload :Gates, File.join(__dir__, "gates")

    # Judges the system calls that name a socket's address. A refusal looks like a server that is down, which is the
    # error that clients are written to bear.
    class Connections
      CALLS = %i[connect sendto sendmsg sendmmsg bind listen].freeze
      MOST_ADDRESS_BYTES = 128
      # Of each message that `sendmmsg` takes. One begins with its address and the length of that.
      MESSAGE_BYTES = 64
      MOST_MESSAGES = 1024
      UNIX_FAMILY = 1

      def initialize(writes)
        @writes = writes
        @last_listened_at = 0.0
      end

      def judge(call)
        return judge_listening(call) if %i[bind listen].include?(call.name)
        return if taken_by_gate?(call)

        refused = addresses(call).filter_map { |address| destinations.refused(call, address, @last_listened_at) }
        refused.empty? ? call.let_through : refuse(call, refused.first)
      end

      private

      # Ruby's socket library is loaded only for a program that connects, since that takes milliseconds.
      def destinations = @destinations ||= Destinations.new(@writes)

      def taken_by_gate?(call)
        return false unless call.name == :connect

        @gates ||= Gates.new(destinations)
        addresses(call).any? { |address| @gates.take(call, address) }
      end

      def judge_listening(call)
        @last_listened_at = Process.clock_gettime(Process::CLOCK_MONOTONIC)
        family, path = addresses(call).first&.unpack("SZ*")
        (family == UNIX_FAMILY && !path.empty?) ? @writes.judge_new_socket(call, path) : call.let_through
      end

      # As C's `struct sockaddr`.
      def addresses(call)
        places = address_places(call).reject { |pointer, length| pointer.zero? || length.zero? }
        places.map { |pointer, length| call.bytes(pointer, [length, MOST_ADDRESS_BYTES].min) }
      end

      # A pointer and a length for each.
      def address_places(call)
        case call.name
        when :connect, :bind then [[call.arguments[1], call.integer(2)]]
        when :sendto then [[call.arguments[4], call.integer(5)]]
        when :sendmsg then messages(call, 1)
        when :sendmmsg then messages(call, call.integer(2).clamp(0, MOST_MESSAGES))
        else []
        end
      end

      def messages(call, count)
        Array.new(count) { |index| call.bytes(call.arguments[1] + index * MESSAGE_BYTES, 12).unpack("QL") }
      end

      # Nobody expects an error for a datagram, so it is dropped.
      def refuse(call, target)
        Fence::Refusals.announce("connect", target) { {"program" => call.program_name} }
        (call.name == :sendto) ? call.pretend(call.arguments[2]) : call.fail_with(Errno::ECONNREFUSED)
      end
    end
  end
end
