# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # All that probe/tasks/tests.rb saw of an app's tests.
      class Recording < Value
        defaults results: [], found: 0, chosen: 0, interruption: nil, ended_at: Time.at(0)

        attr_reader :results #: Array[Result]
        # How many tests the files have, and how many of them were to be run.
        attr_reader :found #: Integer
        attr_reader :chosen #: Integer
        attr_reader :ended_at #: Time
        # Why the tests did not reach their end.
        attr_reader :interruption #: String?

        #: (ProbeClient::Channel) -> Recording
        def self.of(channel)
          counts = channel.records("tests_found").first.to_h
          results = channel.records("test_result").map { |record| Result.from_stored(record) }
          new(results:, found: counts.fetch("count", 0), chosen: counts.fetch("chosen", 0), ended_at: Time.now)
        end

        #: (Recording) -> Recording
        def +(other)
          Recording.new(results: results + other.results, found: found + other.found, chosen: chosen + other.chosen,
            interruption: interruption || other.interruption, ended_at: other.ended_at)
        end

        #: () -> Array[Request]
        def requests = results.flat_map(&:requests)

        # By label.
        #: () -> Hash[String, Row]
        def rows = results.flat_map(&:rows).to_h { |row| [row.label, row] }

        #: () -> Array[Result]
        def failures = results.select(&:problem)
      end
    end
  end
end
