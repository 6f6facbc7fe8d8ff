# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What a process that is still alive says of a failure.
    class FailureReport < Reading
      # Its latest exception and the causes of that, outermost first.
      attr_reader :errors #: Array[RaisedError]
      # The backtrace of each.
      attr_reader :threads #: Array[Array[String]]

      # @rbs override
      def self.stored_fields(object)
        errors = object.fetch("errors").map { |error| RaisedError.from_stored(error) }
        super.merge(errors:)
      end
    end
  end
end
