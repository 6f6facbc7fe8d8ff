# frozen_string_literal: true

require "test_helper"

module Railgauge
  class FirstRoundTest < Test
    include Observations

    # It is its own probe and process tree.
    Program = Struct.new(:slot) do
      %i[probe rescan].each { |part| define_method(part) { self } }

      def pids = []

      def collect_garbage = nil
    end

    # Its programs are in another order than the variants.
    Load = Struct.new(:programs, :played) do
      def on_cores(_random) = yield

      def warm_up(count) = play(count)

      def play(count) = (played << count).then { [count * 0.01] * 2 }

      def start_meters = nil

      def play_timed(_count) = nil

      def trials(warmup_seconds:)
        programs.zip(warmup_seconds).map do |program, seconds|
          Trial.new(variant: program.slot.name, readings: {"warmup_time" => seconds})
        end
      end

      def action_names = []

      def finish = nil
    end

    def test_old_processes_go_on_with_their_true_age_and_the_time_of_their_first_actions
      usual, slow = observed
      round = offer([usual, slow.with(seconds_by_age: {100 => 4.0, 300 => 6.0})])
      lacking, tail = @load.played
      assert_equal [1, 0, 300 + tail], [round.number, lacking, round.warmup]
      assert_equal [1.5, 4.0], %w[a b].map { |name| (round.reading(name, "warmup_time") - tail * 0.01).round(6) }
    end

    def test_young_processes_get_the_rest_of_their_warm_up
      round = offer(observed(seconds_by_age: {40 => 1.0}))
      assert_equal [60, round.warmup - 100], @load.played
    end

    def test_processes_whose_age_could_matter_go_on_only_while_they_are_young
      [{}, {seconds_by_age: {110 => 1.0}}].zip([false, true]).each do |age, goes_on|
        plain, other = observed(**age)
        assert_equal goes_on, !offer([plain, other.with(setup: Setup.new(jit: "yjit"))]).nil?
        assert_equal goes_on, !offer(observed(enough_actions: nil, **age)).nil?
      end
    end

    def test_processes_that_no_round_would_have_do_not_go_on
      assert_nil offer(observed, pilot: PILOT.with(schedule: "isolated"))
      assert_nil offer(observed, pilot: PILOT.with(parallel: true))
      assert_nil offer(observed(gc_rhythm: :watched))
      assert_nil offer(observed, ports: [5432])
      refute_nil offer(observed, ports: [5432], watched: false)
    end

    def test_a_round_is_dropped_if_the_wardens_have_worked_much_or_unevenly
      assert_nil offer(observed, warden_shares: [0.001, 0.006])
      assert_nil offer(observed, warden_shares: [0.03, 0.03])
      refute_nil offer(observed, warden_shares: [0.004, 0.005])
      refute_nil offer(observed, warden_shares: [0.03, 0.03], watched: false)
    end

    def test_only_one_try_goes_on
      refute_nil offer(observed)
      @first_round.start(watched: true)
      refute @first_round.offer(PILOT, observed) { @load }
      assert_nil @first_round.round
    end

    private

    def offer(observations, pilot: PILOT, ports: [], watched: true, warden_shares: [0.0, 0.0])
      attempt = pilot_attempt(ports:)
      @load = Load.new(attempt.slots.reverse.map { |slot| Program.new(slot) }, [])
      @first_round = Measuring::Modes::FirstRound.new(attempt)
      @first_round.start(watched:)
      meter = Struct.new(:shares, :start, :stop).new(warden_shares)
      Measuring::Trials::WardenMeter.stub(:new, meter) { @first_round.offer(pilot, observations) { @load } }
      @first_round.round
    end
  end
end
