# frozen_string_literal: true

module Railgauge
  module Executors
    # Feeds a stream to a command on a host, from the moment that it prints anything. It is one of SSHKit's handlers of
    # interaction.
    class SshInput
      # More than a host takes at once, so that its asking for more keeps the connection's loop awake.
      CHUNK_BYTES = 4 * 1024 * 1024 #: Integer

      # @rbs @stream: IO | StringIO

      #: (IO | StringIO) -> void
      def initialize(stream)
        @stream = stream
      end

      #: (SSHKit::Command, Symbol, String, Net::SSH::Connection::Channel) -> void
      def on_data(_command, _stream_name, _data, channel) = channel.on_process { feed(channel) }

      private

      #: (Net::SSH::Connection::Channel) -> void
      def feed(channel)
        return if channel.eof? || channel.output.length >= CHUNK_BYTES

        channel.send_data(@stream.read(CHUNK_BYTES).to_s)
        channel.eof! if @stream.eof?
      end
    end
  end
end
