# frozen_string_literal: true

module Railgauge
  module Traffic
    module Http
      # Counts the requests that a server has been sent before, which a cache could answer.
      class Repeats
        # A few megabytes. Beyond it no more are remembered, so the share can only read low.
        MOST_REMEMBERED = 100_000 #: Integer

        # @rbs @seen: Hash[Integer, bool]
        # @rbs @requests: Integer
        # @rbs @repeats: Integer

        #: () -> void
        def initialize
          @seen = {}
          start_counting
        end

        # Earlier requests are still remembered.
        #: () -> void
        def start_counting
          @requests = 0
          @repeats = 0
        end

        #: (Request) -> void
        def see(request)
          fingerprint = request.fingerprint
          @requests += 1
          if @seen[fingerprint]
            @repeats += 1
          elsif @seen.size < MOST_REMEMBERED
            @seen[fingerprint] = true
          end
        end

        # Of the requests since the counting started. Nil if there were none.
        #: () -> Float?
        def share = @requests.zero? ? nil : @repeats.fdiv(@requests)
      end
    end
  end
end
