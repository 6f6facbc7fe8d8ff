# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What the Ruby of one `records` of a scenario gave, as probe/tasks/records.rb reports it.
    class RecordsReport < Reading
      defaults lists: []

      # One for each user, or one for all.
      attr_reader :lists #: Array[Array[Traffic::Records::List::element]]
      attr_reader :error #: RaisedError?

      # @rbs override
      def self.stored_fields(object)
        error = object["error"]
        super.merge(error: error && RaisedError.from_stored(error))
      end
    end
  end
end
