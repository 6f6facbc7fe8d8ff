# frozen_string_literal: true

require "test_helper"

module Railgauge
  class AuditGrowthTest < Test
    REQUESTS = 10

    def test_an_action_grows_if_its_time_doubles
      assert_equal [[:time]], growing(size(rest_ms: 4), size(rest_ms: 9))
    end

    def test_a_query_that_grows_is_not_hidden_by_the_rest_of_its_action
      found = Audit::Growth.new(size(rest_ms: 50), size(rest_ms: 50, query_ms: 4)).actions
      assert_equal [[:time]], found.map(&:growing)
      assert_equal ["books.rb", 7], found.first.lead.to_h.values_at(:file, :line)
    end

    def test_a_slower_machine_is_no_growth
      assert_empty growing(size(rest_ms: 50, query_ms: 10), size(rest_ms: 75, query_ms: 15))
    end

    def test_one_pause_within_a_query_is_no_growth
      assert_empty growing(size(rest_ms: 50), size(rest_ms: 55, pause_ms: 200))
    end

    def test_a_query_that_adds_little_is_no_growth
      assert_empty growing(size(rest_ms: 50), size(rest_ms: 55, query_ms: 1))
    end

    def test_time_that_only_moves_into_a_query_is_no_growth
      assert_empty growing(size(rest_ms: 50), size(rest_ms: 46, query_ms: 4))
    end

    private

    def growing(small, large) = Audit::Growth.new(small, large).actions.map(&:growing)

    # One action with one query. The pause falls into the query of its first request.
    def size(rest_ms:, query_ms: 0.1, pause_ms: 0)
      times = [query_ms + pause_ms, *[query_ms] * (REQUESTS - 1)].map { |ms| ms / 1000.0 }
      query = Profiles::Surveyed::Query.new(
        sql: "SELECT ?", file: "books.rb", line: 7, label: "0", times: REQUESTS, seconds: times.sum, longest: times.max
      )
      seconds = times.map { |time| time + rest_ms / 1000.0 }
      requests = Profiles::Surveyed::Requests.new(label: "0", seconds:, bytes: 1000)
      survey = Profiles::Surveyed::Survey.new(requests: [requests], queries: [query])
      Audit::Evidence.new(profile: nil, survey:, notes: [], actions: REQUESTS, action_names: {"0" => "index"}, sources: nil)
    end
  end
end
