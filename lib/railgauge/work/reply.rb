# frozen_string_literal: true

module Railgauge
  module Work
    # What is kept of one response.
    class Reply < Value
      attr_reader :status #: Integer
      attr_reader :location #: String?
      # Of the body, in bytes.
      attr_reader :size #: Integer
      # Nil if there was no room for it.
      attr_reader :body #: String?

      # There is one for every request, and Value's own checks would show in the length of a round.
      #: (status: Integer, location: String?, size: Integer, body: String?) -> void
      def initialize(status:, location:, size:, body:)
        @status = status
        @location = location
        @size = size
        @body = body
        freeze
      end

      #: (Reply) -> bool
      def same_head?(other) = status == other.status && location == other.location

      #: (Reply) -> bool
      def same?(other) = same_head?(other) && size == other.size && body == other.body
    end
  end
end
