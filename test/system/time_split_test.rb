# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RailsTimeSplitTest < Test
    include CommandCase
    include SmallRails

    # Rails' own figure for this view would hold the GC, and its figure for the database both threads' queries.
    def test_a_view_with_queries_and_a_gc_in_it_counts_each_once
      rails(<<~RUBY)
        query = -> { ActiveRecord::Base.with_connection { |connection| connection.select_value("SELECT 1") } }
        Array.new(2) { Thread.new(&query) }.each(&:join)
        render inline: "<% sleep 0.01; GC.start; query.call %>", locals: {query: query}
      RUBY
      shop_experiment("mode: latency, database_latency: 50ms", variants: "{a: }")
      action = railgauge("run", "--format", "json").json.dig("actions", 0)
      means = action.fetch("descriptions").to_h { |description| description.values_at("metric", "mean") }
      split = action.dig("splits", 0)

      assert_operator split["database"], :>=, 0.09
      assert_operator split["database"], :<, means["db_time"] - 0.02
      assert_operator split["gc"], :>, 0.001
      assert_operator split["views"], :>=, 0.009
      assert_operator split["views"], :<, means["view_time"] - split["gc"] / 2
      assert_operator split["ruby"], :>, 0
    end
  end
end
