# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TimeSplitTest < Test
    include InProcess

    PARTS = %w[ruby gc database views outside queue].freeze
    BROWSE = {
      time: 14, in_app: 13.5, in_gc: 0.5, in_database: 2, in_views: 7, in_outside: 0, queries: 6, outside_calls: 0,
      outside_time: 0, jobs: 0, job_time: 0
    }.freeze
    CHECKOUT = BROWSE.merge(
      time: 95, in_app: 94.5, in_views: 1, in_outside: 80, outside_time: 80, outside_calls: 1
    ).freeze
    QUEUED = BROWSE.merge(time: 15, in_app: 14.5, in_views: 1, jobs: 1, job_time: 81).freeze

    def test_the_table_has_the_parts_of_the_baseline_and_of_the_variant
      assert_includes report(shop, "terminal"), <<~TEXT.gsub(/^/, "  ")
        by action, in ms   time   Ruby    GC  database  views  outside  queries  calls  jobs  job time
          browse · 50% of the mix · time 0.0%
            before        14.00   4.50  0.50      2.00   7.00     0.00        6      0     0      0.00
            after         14.00   4.50  0.50      2.00   7.00     0.00        6      0     0      0.00
          checkout · 50% of the mix · time -84.2%
            before        95.00  11.50  0.50      2.00   1.00    80.00        6      1     0      0.00
            after         15.00  11.50  0.50      2.00   1.00     0.00        6      0     1     81.00
      TEXT
    end

    def test_every_format_has_them
      assert_includes report(shop, "markdown"), "| checkout | 50% | before | 95.00 | 11.50 | 0.50 | 2.00 | 1.00 |"
      assert_includes report(shop, "html"), '<td data-heading="outside">80.00</td>'
      assert_includes report(shop, "html"), '["after","checkout","jobs, after it",81.0]'
      assert_in_delta 0.0115, valid(report(shop, "json")).dig("actions", 1, "splits", 0, "ruby"), 1e-9
      assert_match(/,time_with_jobs,.*,in_database,/, report(shop, "trials-csv"))
    end

    def test_a_single_action_is_split_and_zeros_are_left_out
      text = report(ActionRuns.of({browse: BROWSE}, {browse: BROWSE}), "terminal")
      assert_match(/by action, in ms +time +Ruby +GC +database +views +queries\n    browse\n/, text)
      refute_match(/job|outside/, text)
    end

    def test_under_load_the_queue_is_a_part_of_its_own
      split = splits_of(BROWSE.merge(time: 50), mode: "throughput").first
      assert_equal [0.0365, 0.004], split.values_at("queue", "ruby").map { |seconds| seconds.round(6) }
    end

    def test_a_run_that_was_stored_without_them_has_those_of_rails
      split = splits_of({time: 14, db_time: 2, view_time: 7}).first.except("variant")
      expected = {"time" => 0.014, "ruby" => 0.005, "database" => 0.002, "views" => 0.007}
      assert_equal(expected, split.transform_values { |seconds| seconds.round(6) })
      assert_empty splits_of({time: 14})
    end

    def test_the_parts_always_add_up_and_none_is_below_zero
      random = Random.new(1)
      names = %i[in_app in_gc in_database in_views in_outside db_time view_time]
      40.times do
        readings = names.sample(5, random:).to_h { |name| [name, random.rand(-1.0..12.0)] }.merge(time: 10)
        splits_of(readings, mode: %w[latency throughput].sample(random:)).each do |split|
          parts = split.slice(*PARTS).values
          assert_in_delta split.fetch("time"), parts.sum, 1e-12
          assert_empty parts.select(&:negative?)
        end
      end
    end

    def test_the_widest_table_fits_a_terminal
      huge = CHECKOUT.merge(jobs: 1, job_time: 81).transform_values { |value| value * 1234.5 }.merge(time: 900_000)
      actions = {"a" * 200 => huge, "界" * 50 => BROWSE}
      text = report(ActionRuns.of(actions, actions, workload: {mode: "throughput"}), "terminal")
      assert_match(/outside +queue\n.*queries +calls +jobs +job time\n/m, text)
      assert_operator text.lines(chomp: true).map { |line| Reports::Text.width(line) }.max, :<=, 100
    end

    private

    def shop = ActionRuns.of({browse: BROWSE, checkout: CHECKOUT}, {browse: BROWSE, checkout: QUEUED}, noise: 0)

    def report(run, format) = Reports::Formats::TABLE.fetch(format).new(Analysis::Findings.of(run)).to_s

    def splits_of(readings, mode: "latency")
      run = ActionRuns.of({browse: readings}, {browse: readings}, noise: 0, rounds: 2, workload: {mode:})
      JSON.parse(report(run, "json")).dig("actions", 0, "splits")
    end
  end
end
