# frozen_string_literal: true

require "securerandom"
require "socket"

module Railgauge
  module Outside
    module Wire
      # Stands in for every service that an app calls, on loopback, with a thread for each connection.
      class Server
        # @rbs!
        #   interface _Responder
        #     def reply_to: (Call, Caller) -> (Reply | Unanswered)
        #     def keeps_connections?: () -> bool
        #   end

        MOST_KEPT_RESPONSES = 200 #: Integer

        attr_reader :responder #: _Responder
        # It serves only a connection that opens with this, since anyone on the machine can reach its port.
        attr_reader :token #: String
        attr_reader :port #: Integer
        attr_reader :certificates #: Certificates

        # @rbs @listener: Socket
        # @rbs @threads: ThreadGroup
        # @rbs @responses: Hash[[Integer, bool, bool, bool], String]

        #: (_Responder) -> void
        def initialize(responder)
          @responder = responder
          @token = "railgauge-#{SecureRandom.hex(16)}"
          @certificates = Certificates.new
          @listener = Socket.new(:INET, :STREAM)
          @listener.bind(Addrinfo.tcp(System::Ports::LOOPBACK, 0))
          @listener.listen(Socket::SOMAXCONN)
          @port = @listener.local_address.ip_port
          @responses = {}
          @threads = ThreadGroup.new
          Thread.new { accept_all }
        end

        # Compressing a large body again for each call would take longer than the call.
        #: (Reply, Call, last: bool) -> String
        def bytes_of(reply, call, last:)
          gzip, head = call.takes_gzip?, call.verb == "HEAD"
          @responses.shift if @responses.size > MOST_KEPT_RESPONSES
          @responses[[reply.object_id, gzip, head, last]] ||= reply.bytes(gzip:, head:, last:)
        end

        # Why it has ended by itself, which only one in another process can.
        #: () -> String?
        def ending = nil

        #: () -> void
        def stop
          @listener.close
          @threads.list.each(&:kill)
        end

        private

        #: () -> void
        def accept_all
          @threads.add(Thread.current)
          loop { Thread.new(@listener.accept.first) { |socket| Connection.new(socket, self).serve } }
        rescue IOError
          nil
        end
      end
    end
  end
end
