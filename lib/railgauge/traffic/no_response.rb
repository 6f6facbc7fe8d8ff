# frozen_string_literal: true

module Railgauge
  module Traffic
    # The app gave no usable answer: the connection failed, the reply was malformed, or time ran out.
    class NoResponse < MeasureError
      include ActionFailure

      # @rbs @timeout: bool

      #: (String, ?timeout: bool, ?at: Location?, ?hint: String?) -> void
      def initialize(message, timeout: false, at: nil, hint: nil)
        super(message, at:, hint:)
        @timeout = timeout
      end

      #: () -> bool
      def timeout? = @timeout
    end
  end
end
