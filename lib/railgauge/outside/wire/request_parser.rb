# frozen_string_literal: true

require "llhttp"

module Railgauge
  module Outside
    module Wire
      # Puts requests together from the pieces that arrive. The `on_` methods are called by llhttp.
      class RequestParser < LLHttp::Delegate
        # One that is whole, and the moment at which it was.
        class Request < Value
          attr_reader :verb #: String
          attr_reader :target #: String
          attr_reader :headers #: Hash[String, String]
          attr_reader :body #: String
          attr_reader :last #: bool
          attr_reader :arrived_at #: Float
        end

        MOST_BODY_BYTES = 256 * 1024 * 1024 #: Integer

        # Oldest first. A client may send several before it reads a response.
        attr_reader :requests #: Array[Request]

        # @rbs @parser: LLHttp::Parser
        # @rbs @on_expectation: ^() -> void
        # @rbs @target: String
        # @rbs @name: String
        # @rbs @value: String
        # @rbs @headers: Hash[String, String]
        # @rbs @body: String

        # The block is called when a client waits for leave to send its body.
        #: () { () -> void } -> void
        def initialize(&on_expectation)
          super(&nil)
          @parser = LLHttp::Parser.new(self, type: :request)
          @on_expectation = on_expectation
          @requests = []
          on_message_begin
        end

        #: (String) -> void
        def <<(bytes)
          @parser << bytes
        rescue LLHttp::Error
          # llhttp stops after a request that would leave HTTP, such as CONNECT.
          raise if requests.empty?
        end

        #: () -> void
        def on_message_begin
          @target, @name, @value, @body = "".b, "".b, "".b, "".b
          @headers = {}
        end

        #: (String) -> void
        def on_url(piece) = @target << piece

        #: (String) -> void
        def on_header_field(piece) = @name << piece

        #: (String) -> void
        def on_header_value(piece) = @value << piece

        #: () -> void
        def on_header_value_complete
          name = System::Utf8.scrubbed(@name).downcase
          @headers[name] = [@headers[name], System::Utf8.scrubbed(@value)].compact.join(", ")
          @name, @value = "".b, "".b
        end

        #: () -> void
        def on_headers_complete
          @on_expectation.call if @headers["expect"]&.casecmp?("100-continue")
        end

        #: (String) -> void
        def on_body(piece)
          raise IOError, "the request is too large" if (@body << piece).bytesize > MOST_BODY_BYTES
        end

        #: () -> void
        def on_message_complete
          requests << Request.new(
            verb: @parser.method_name, target: @target, headers: @headers, body: @body, last: !@parser.keep_alive?,
            arrived_at: System::Clock.now
          )
        end
      end
    end
  end
end
