# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # A row that a request made.
      class Insertion < Reading
        defaults references: {}, single: false, numbered: true, places: {}

        # Where the answer names the row: in a segment of the redirect's path, or under some keys of its JSON.
        class Place < Reading
          defaults segment: nil, keys: []

          attr_reader :segment #: Integer?
          attr_reader :keys #: Array[String]
        end

        attr_reader :table #: String
        # By column, the labels of its parents that were there before.
        attr_reader :references #: Hash[String, String]
        # Whether the app takes only one for the same parents.
        attr_reader :single #: bool
        # Whether its id is a number.
        attr_reader :numbered #: bool
        # By column.
        attr_reader :places #: Hash[String, Place]

        # @rbs override
        def self.stored_fields(object)
          super.merge(places: object["places"].to_h.transform_values { |place| Place.from_stored(place) })
        end
      end
    end
  end
end
