# frozen_string_literal: true

module Railgauge
  module Traffic
    module Http
      Extension.load

      # Puts one response together from the pieces that arrive. The private methods are called by ext/http/parser.c.
      class ResponseParser < RailgaugeHttp::Parser
        # The thread that hands a connection on then clears its buffer, which the next thread may be filling already.
        LOST_START_HINT = "with several threads, Puma 7 can lose the start of a reply on a kept connection; " \
          "`keep_alive: false` avoids that" #: String

        private

        #: (String, String) -> String
        def decode(head, body)
          Compression.undo(body, RailgaugeHttp.header(head, "content-encoding"), max_bytes: MAX_BYTES)
        end

        # The opening is what came in place of a head.
        #: (String, String?) -> bot
        def refuse_malformed(reason, opening)
          reason += "; it starts with #{opening.byteslice(0, 16).inspect}" if opening
          hint = LOST_START_HINT if opening&.match?(/\A[\w-]+: /)
          raise NoResponse.new("the reply is malformed: #{reason}", hint:)
        end

        #: () -> bot
        def refuse_size = raise(NoResponse, "the response is over 64 MB")

        #: (bool) -> bot
        def refuse_closing(answered)
          moment = answered ? "in the middle of the response" : "without answering"
          raise NoResponse, "the server closed the connection #{moment}"
        end
      end
    end
  end
end
