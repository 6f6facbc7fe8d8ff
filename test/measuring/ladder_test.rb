# frozen_string_literal: true

require "test_helper"

module Railgauge
  class LadderTest < Test
    Capacity = Measuring::App::Capacity
    EXPONENTIAL = proc { |random| -0.01 * Math.log(1 - random.rand) }

    # With one server and exponential times, an action takes longer than t in exp(-(100 - rate) t) of the cases.
    def test_the_ladder_finds_the_rate_that_theory_gives
      [0.15, 0.3, 1.0].each do |limit|
        queue = SimulatedQueue.new(servers: 1, random: Random.new(1), &EXPONENTIAL)
        rates = Array.new(20) { queue.climb(limit).answer.rate }

        assert_in_epsilon 100 - Math.log(100) / limit, Stats::Descriptive.mean(rates), 0.1, "at #{limit} s"
      end
    end

    # Half a million actions hold the limit up to 160 a second.
    def test_rare_actions_that_are_late_by_themselves_lower_the_rate_as_in_a_long_load
      queue = SimulatedQueue.new(servers: 4, random: Random.new(1)) { |random| (random.rand < 0.004) ? 1.0 : 0.01 }
      rates = Array.new(8) { queue.climb(0.3).answer.rate }

      assert_in_epsilon 160, Stats::Descriptive.mean(rates), 0.12
    end

    def test_a_rate_that_holds_only_without_its_slowest_action_is_played_for_twice_as_long
      harmless, doubtful = [0.5, 3.0].map { |seconds| played_rung(60.0) { |number| (number == 300) ? seconds : 0.01 } }

      assert [harmless, doubtful].all?(&:proven?)
      assert_in_epsilon 2 * harmless.durations.size, doubtful.durations.size, 0.1
    end

    def test_a_few_late_actions_at_the_start_do_not_fail_a_rate_that_then_holds
      assert_predicate played_rung(20.0) { |number| [30, 60].include?(number) ? 0.5 : 0.01 }, :proven?
    end

    def test_a_machine_that_has_slowed_down_is_followed_in_a_few_steps
      slowness = 1.0
      queue = SimulatedQueue.new(servers: 2, random: Random.new(1)) { |random| 0.01 * slowness * (0.5 + random.rand) }
      assert_in_epsilon 200, queue.throughput, 0.02

      slowness = 2.0
      ladder = queue.climb(0.5)
      assert_in_epsilon 93, ladder.answer.rate, 0.08
      assert_operator ladder.rungs.count { |rung| rung.rate > 110 }, :<=, 3
    end

    def test_one_stall_costs_a_trial_little_of_its_rate
      served = nil
      queue = SimulatedQueue.new(servers: 1, random: Random.new(1)) do
        served &&= served + 1
        (served == 20) ? 0.4 : 0.005
      end
      assert_in_epsilon 200, queue.throughput

      served = -100 # The actions that it plays alone come first.
      ladder = queue.climb(0.3)
      assert_predicate ladder.rungs.last, :failed?
      assert_operator ladder.answer.rate, :>, 190 / 1.1
    end

    def test_spells_in_a_row_meet_the_queues_of_an_unbroken_load
      queue = SimulatedQueue.new(servers: 1, random: Random.new(2), &EXPONENTIAL)
      arrivals = Random.new(3)
      durations = Array.new(2000) { queue.play(spell(rate: 80.0, random: arrivals)).durations }.flatten

      assert_in_epsilon 1 / (100.0 - 80), Stats::Descriptive.mean(durations), 0.08
      assert_in_epsilon Math.log(100) / (100 - 80), Capacity::Limit.p99(durations), 0.15
    end

    def test_arrivals_are_poisson_and_follow_the_seed
      times = Array.new(2) { spell(rate: 50.0).then { |one| Array.new(5000) { one.next_due } } }
      gaps = times.first.each_cons(2).map { |earlier, later| later - earlier }

      assert_equal times.first, times.last
      assert_in_epsilon 0.02, Stats::Descriptive.mean(gaps), 0.05
      assert_in_epsilon 0.02, Stats::Descriptive.stddev(gaps), 0.05
    end

    def test_a_queue_that_grows_fails_its_rate_although_no_action_is_late_yet
      queue = SimulatedQueue.new(servers: 1, random: Random.new(1)) { 0.01 }
      played = queue.play(spell(rate: 150.0, patient_seconds: 2.0))
      long_run = Capacity::LongRun.new(threads: 1, limit_seconds: 20.0, random: Random.new(1))
      rung = Capacity::Rung.new(150.0, Capacity::Limit.new(20.0, alone: [0.01]), long_run, glance_seconds: 5.0)
      rung.add(played)

      assert_operator played.durations.max, :<, 2
      assert_predicate rung, :failed?
    end

    def test_a_spell_is_given_up_once_too_many_are_late
      queue = SimulatedQueue.new(servers: 1, random: Random.new(1)) { 0.01 }
      played = queue.play(spell(rate: 300.0, limit_seconds: 0.05, most_late: 3))

      assert_operator played.durations.size, :<, 60
    end

    def test_any_ladder_ends_and_answers_only_with_a_rate_below_all_that_failed
      random = Random.new(4)
      30.times do
        slow_share = random.rand(0.0..0.05)
        queue = SimulatedQueue.new(servers: random.rand(1..6), random:) { |own| (own.rand < slow_share) ? 0.2 : 0.02 }
        ladder = queue.climb(random.rand(0.03..0.6))
        lowest_failed = ladder.rungs.select(&:failed?).map(&:rate).min || queue.throughput

        assert_operator ladder.rungs.size, :<=, Capacity::Ladder::MOST_RUNGS
        assert_operator ladder.answer&.rate.to_f, :<, lowest_failed
      end
    end

    def test_an_app_whose_own_tail_ends_early_is_not_charged_a_queues
      durations = [0.25] * 30 + [0.005] * 70

      assert_in_delta 0.25 / 0.3, Capacity::Limit.new(0.3, alone: durations).load_of(durations)
    end

    def test_the_client_gets_a_whole_core_only_where_there_are_four
      pins = []
      large = Capacity::CoreSplit.new(platform(8, pins))
      large.hold([7]) { pins << :measured }

      assert_equal 6, large.server_core_count
      assert_equal [[7, [2, 3, 4, 5, 6, 7]], [Process.pid, [0, 1]], :measured, [Process.pid, [*0..7]]], pins

      small = Capacity::CoreSplit.new(platform(4, pins.clear))
      small.hold([7]) { nil }
      assert_equal [4, false, []], [small.server_core_count, small.apart?, pins]
    end

    private

    # On two servers with a limit of 300 ms, until it is settled. The block gives each action's seconds by its number.
    def played_rung(rate)
      served = 0
      random = Random.new(1)
      queue = SimulatedQueue.new(servers: 2, random:) { yield served += 1 }
      long_run = Capacity::LongRun.new(threads: 2, limit_seconds: 0.3, random:)
      rung = Capacity::Rung.new(rate, Capacity::Limit.new(0.3, alone: [0.01]), long_run, glance_seconds: 5.0)
      rung.add(queue.play(spell(rate:, random:))) until rung.proven? || rung.failed?
      rung
    end

    def spell(random: Random.new(1), **terms)
      usual = {least_seconds: 0.3, patient_seconds: 60.0, calm_count: 0, limit_seconds: 20.0, most_late: 0}
      Traffic::OpenLoop::Spell.new(Traffic::OpenLoop::Spell::Terms.new(**usual.merge(terms)), random)
    end

    # With two hyperthreads to a core.
    def platform(count, pins)
      Class.new(System::Platforms::Portable) do
        define_method(:allowed_cores) { [*0...count] }
        define_method(:usable_core_count) { count }
        define_method(:first_sibling) { |core| core / 2 * 2 }
        define_method(:can_pin?) { true }
        define_method(:pin_process) { |pid, cores:| pins << [pid, cores] }
      end.new
    end
  end
end
