# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ScheduleTest < Test
    include FakeSlots

    class Refusing < Checks::Check
      def before_boot(workload, launch) = raise(InputError, "#{workload.name} under #{launch.variant.name}")
    end

    class Doubting < Checks::Check
      def after_pilot(slots, _pilot) = [Caveat.new(code: "doubt", message: slots.first.name)]

      def after_round(_slots, round) = round.with(warmup: round.warmup + 1)
    end

    class Doubling < Checks::Check
      def after_round(_slots, round) = round.with(warmup: round.warmup * 2)
    end

    def setup
      @slots = fake_slots("plain", "same")
      @pilot = Runs.pilot("bench", %w[plain same])
    end

    def test_a_check_can_refuse_a_variant_before_it_boots
      checks = schedule(Doubting, Refusing)
      error = assert_raises(InputError) { checks.before_boot(fake_workload, @slots.last.launch) }
      assert_equal "bench under same", error.message
    end

    def test_caveats_come_only_from_the_checks_that_give_any
      assert_equal ["plain"], schedule(Refusing, Doubting, Doubling).after_pilot(@slots, @pilot).map(&:message)
    end

    def test_a_round_passes_through_the_checks_in_order
      round = Round.new(workload: "bench", number: 1, trials: [], warmup: 3)
      assert_equal 8, schedule(Doubting, Refusing, Doubling).after_round(@slots, round).warmup
    end

    def test_the_real_checks_point_out_twins
      caveats = schedule(*Checks::Schedule::TABLE).after_pilot(@slots, @pilot.with(setups: {}))
      assert_equal ["same"], caveats.select { |caveat| caveat.code == "identical_variants" }.map(&:variant)
    end

    def test_twins_reach_the_first_sentence_only_if_they_were_written_to_differ
      assert_nil schedule(Checks::PairCaveats).after_pilot(@slots, @pilot).first.clause
      @slots.last.define_singleton_method(:variant) { launch.variant.with(jit: "off") }
      assert_match(/the very same/, schedule(Checks::PairCaveats).after_pilot(@slots, @pilot).first.clause)
    end

    private

    def schedule(*table)
      experiment = Experiment.new(name: "test", workloads: [fake_workload], variants: @slots.map(&:variant))
      Checks::Schedule.new(experiment, folder: scratch, table:)
    end
  end
end
