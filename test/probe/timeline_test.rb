# frozen_string_literal: true

require_relative "probe_case"

module Railgauge
  # The programs here have a clock of their own, which moves only when they `pass` time.
  class TimelineTest < Test
    include ProbeCase

    PRELUDE = <<~RUBY
      require "json"
      include RailgaugeProbe
      $VERBOSE = nil
      $now = $gc = 0
      def Clock.now = $now.to_f
      def GC.total_time = $gc * 1e9
      def pass(seconds) = $now += seconds
      def collect(seconds) = ($gc += seconds) && pass(seconds)
      def part(name) = Timeline.mark.then { |mark| yield; Timeline.book(name, mark) }
      def request(label = "0", &app) = App.new(app).call("HTTP_X_RAILGAUGE_ACTION" => label)
      at_exit { puts JSON.generate(Spending.report["actions"]) }
    RUBY

    def test_each_moment_goes_to_the_innermost_part
      parts = parts_of(<<~RUBY)
        request do
          pass 1
          collect 2
          part(:in_views) do
            pass 4
            collect 8
            part(:in_database) { pass(16) && collect(32) }
            part(:in_outside) { pass 64 }
          end
        end
      RUBY
      expected = {"in_app" => 127, "in_gc" => 42, "in_database" => 16, "in_views" => 4, "in_outside" => 64}
      assert_equal expected, parts["0"]
    end

    def test_queries_side_by_side_count_once
      %w[latency throughput].each do |mode|
        parts = parts_of(<<~RUBY, mode:)
          Spending.measures(:queries)
          request do
            marks = Array.new(3) { Thread.new { Timeline.mark }.value }
            pass 5
            marks.each { |mark| Thread.new { Timeline.book(:in_database, mark) }.join }
          end
        RUBY
        assert_equal [5, 5], parts["0"].values_at("in_app", "in_database"), mode
      end
    end

    def test_what_happens_between_requests_is_no_part_of_them
      parts = parts_of(<<~RUBY)
        request { pass 1 }
        part(:in_database) { pass(2) && collect(4) }
        mark = Timeline.mark
        pass 8
        request("1") { pass(16) && Timeline.book(:in_database, mark) }
      RUBY
      assert_equal [1, 0, 0], parts["0"].values_at("in_app", "in_gc", "in_database")
      assert_equal [16, 0, 16], parts["1"].values_at("in_app", "in_gc", "in_database")
    end

    def test_under_load_a_request_has_its_own_waits_and_every_gc
      parts = parts_of(<<~RUBY, mode: "throughput")
        request do
          part(:in_outside) { Thread.new { request("1") { part(:in_database) { pass 1 } && collect(2) } }.join }
        end
      RUBY
      assert_equal [3, 2, 0, 1], parts["0"].values_at("in_app", "in_gc", "in_database", "in_outside")
      assert_equal [3, 2, 1, 0], parts["1"].values_at("in_app", "in_gc", "in_database", "in_outside")
    end

    def test_a_query_within_a_query_counts_once
      parts = parts_of(<<~RUBY)
        Spending.measures(:db_time, :queries)
        def query = Spending::Queries.then { |queries| queries.start(0, 0, {}); yield; queries.finish(0, 0, {}) }
        request { query { query { pass 1 } && pass(2) } }
      RUBY
      assert_equal [3, 3, 2], parts["0"].values_at("db_time", "in_database", "queries")
    end

    def test_a_gc_that_is_not_timed_has_no_reading
      refute_includes parts_of("GC.measure_total_time = false; request { pass 1 }")["0"], "in_gc"
    end

    def test_a_request_allocates_nothing
      %w[latency throughput].each do |mode|
        assert_equal "0", run_probed(<<~RUBY, mode:)
          include RailgaugeProbe
          app = App.new(->(_env) { Timeline.book(:in_database, Timeline.mark) })
          env = {"HTTP_X_RAILGAUGE_ACTION" => "0"}
          counts = Array.new(2) do
            before = GC.stat(:total_allocated_objects)
            100.times { app.call(env) }
            GC.stat(:total_allocated_objects) - before
          end
          print counts.last
        RUBY
      end
    end

    private

    def parts_of(program, mode: "latency") = JSON.parse(run_probed(PRELUDE + program, mode:))
  end
end
