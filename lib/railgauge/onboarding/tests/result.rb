# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # How one test went, or why a file of tests could not be loaded.
      class Result < Reading
        defaults problem: nil, requests: [], rows: []

        # Its file and line.
        attr_reader :place #: String
        attr_reader :problem #: String?
        # Those that got a status below 400, if it passed.
        attr_reader :requests #: Array[Request]
        # Those that no earlier test stood on.
        attr_reader :rows #: Array[Row]

        # @rbs override
        def self.stored_fields(object)
          place = object.fetch("place")
          {
            place:, problem: object["problem"],
            requests: object["requests"].to_a.map { |request| Request.from_stored(request.merge("place" => place)) },
            rows: object["rows"].to_a.map { |row| Row.from_stored(row) }
          }
        end
      end
    end
  end
end
