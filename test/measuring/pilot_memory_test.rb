# frozen_string_literal: true

require "test_helper"

module Railgauge
  class PilotMemoryTest < Test
    include Observations

    def setup
      @cache_home = ENV["XDG_CACHE_HOME"]
      ENV["XDG_CACHE_HOME"] = scratch
    end

    def teardown
      ENV["XDG_CACHE_HOME"] = @cache_home
      super
    end

    def test_a_short_pilot_gets_what_it_had_no_time_to_see_and_keeps_what_it_saw
      learn(observed(enough_actions: 120.0, quiet_seconds: 0.005, waits: true))
      short = observed(curve: [0.03, 0.012], warmup: 20, settled: false, services: ["Redis"], setup: Setup.new(jit: "yjit"))
      whole = memory.complete(short).last
      assert_equal [100, true, 120.0, 0.005, true], whole.to_h.values_at(:warmup, :settled, :enough_actions, :quiet_seconds, :waits)
      assert_equal [["Redis"], "yjit"], [whole.services, whole.setup.jit]
    end

    def test_other_programs_are_not_recalled
      learn
      assert_predicate memory, :recalls?
      refute_predicate memory(inputs: ["other code"]), :recalls?
    end

    def test_programs_that_go_at_another_pace_are_stale
      learn
      usual, other = observed(curve: [0.02, 0.01])
      slower = [observed(curve: [0.02, 0.04]), [usual, other.with(curve: [0.02, 0.016])]]
      slower.each { |short| assert_raises(Measuring::Pilots::Memory::Stale) { memory.complete(short) } }
      assert_equal 2, memory.complete(observed(curve: [0.04, 0.02])).size
    end

    def test_a_pilot_that_met_anything_unusual_is_not_kept_and_ends_what_was
      difference = Difference.new(workload: "bench", variant: "b", action: "home", kind: "body", sample: "")
      unusual = [
        {schedule: "isolated"}, {parallel: true}, {uses_shared_temp: true}, {refusals: [:some]},
        {differences: [difference]}, {jobs: JobPlan.new(run: true, left_out: ["MailJob"])}
      ]
      unusual.each do |change|
        learn
        learn(pilot: PILOT.with(**change))
        refute_predicate memory, :recalls?, change
        learn(pilot: PILOT.with(**change))
        refute_predicate memory, :recalls?, change
      end
    end

    def test_a_full_pilot_is_forgotten_when_its_round_finds_a_difference
      learn.forget
      refute_predicate memory, :recalls?
    end

    def test_sizes_that_a_budget_has_cut_are_not_kept_and_those_beyond_it_are_not_used
      tight = Measuring::Trials::Allowance.of(30.0, variants: 2)
      learn(observed(settled: false), allowance: tight)
      refute_predicate memory, :recalls?
      learn(observed(warmup: 2000))
      refute_predicate memory(allowance: tight), :recalls?
      assert_predicate memory, :recalls?
    end

    def test_a_short_pilot_runs_unwatched_and_is_made_again_in_full_if_it_goes_wrong
      [Measuring::Pilots::Memory::Stale.new, TrialFailure.new("denied", variant: "b", served: 0, final: false)].each do |error|
        learn
        tries = []
        Measuring::Modes::Shortcuts.new(memory:).try(pilot_attempt) do |attempt|
          tries << [attempt.recalls?, attempt.slots.first.fence.watch_writes]
          attempt.recalls? ? raise(error) : PILOT
        end
        assert_equal [[true, false], [false, true]], tries
        refute_predicate memory, :recalls?
      end
    end

    def test_a_hang_is_not_waited_for_twice
      learn
      tries = 0
      assert_raises(TrialFailure) do
        Measuring::Modes::Shortcuts.new(memory:).try(pilot_attempt) do
          tries += 1
          raise TrialFailure.new("hangs", variant: "b", served: 0, final: true)
        end
      end
      assert_equal 1, tries
    end

    private

    def memory(inputs: ["code"], allowance: Measuring::Trials::Allowance.new)
      Measuring::Pilots::Memory.new(inputs, allowance:)
    end

    def learn(observations = observed, pilot: PILOT, **settings)
      memory(**settings).tap do |fresh|
        fresh.complete(observations)
        fresh.keep(pilot)
      end
    end
  end
end
