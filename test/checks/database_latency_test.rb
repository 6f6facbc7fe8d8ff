# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  class DatabaseLatencyTest < Test
    include FakeSlots

    def test_the_variants_that_had_no_delay_are_named_unless_that_is_all
      assert_empty unused(0.001, 0.001)
      assert_equal ["`database_latency` delayed no round trip of b"], unused(0.001, nil)
      assert_equal ["`database_latency` delayed no round trip"], unused(nil, nil)
    end

    def test_jruby_is_refused
      launch = fake_slots("a").first.launch
      error = launch.stub(:ruby, Struct.new(:engine).new("jruby")) do
        assert_raises(InputError) { checks.before_boot(workload, launch) }
      end

      assert_match(/variant a runs on JRuby, whose JDBC drivers cannot be delayed/, error.message)
    end

    private

    def workload = fake_workload(database_latency_seconds: 0.001)

    def checks
      experiment = Experiment.new(name: "shop", workloads: [workload], variants: [Variant.new(name: "a")])
      Checks::Schedule.new(experiment, folder: scratch, table: Checks::Schedule::TABLE & [Checks::DatabaseLatency])
    end

    def unused(*latencies)
      setups = %w[a b].zip(latencies).to_h { |name, seconds| [name, Setup.new(database_latency: seconds).to_stored] }
      pilot = Pilot.new(workload: "bench", schedule: "interleaved", actions: 1, warmup: 0, setups:)
      caveats = checks.after_pilot(fake_slots("a", "b", workload:), pilot)
      caveats.select { |caveat| caveat.code == "setting_unused" }.map(&:clause)
    end
  end
end
