# frozen_string_literal: true

module RailgaugeProbe
  # From Puma 6 on, a thread that has handed a kept connection on then empties that connection's buffer, which the next
  # thread may be filling already. On a busy machine that loses the start of a reply, and with it a round. Here the
  # thread that writes a reply empties the buffer first, and no other thread ever does.
  module ReplyBuffer
    SIGNATURE = [:status, :headers, :res_body, :requests, :client].freeze

    module EmptiedByWriter
      def prepare_response(status, headers, res_body, requests, client)
        client.io_buffer.clear
        super
      end
    end

    # Puma's `clear` is an alias, and so goes on doing what this did.
    module LeftAlone
      def reset
      end
    end

    def self.mend
      return unless Puma::Server.method_defined?(:prepare_response)
      return unless Puma::Server.instance_method(:prepare_response).parameters.map(&:last) == SIGNATURE

      Puma::Server.send(:prepend, EmptiedByWriter)
      Puma::IOBuffer.send(:prepend, LeftAlone)
    end
  end
end
