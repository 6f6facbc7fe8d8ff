# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TimedRoundTest < Test
    include FakeSlots

    # A kind of workload that runs nothing. It is its own load, programs and probe, and notes what it is told.
    class Launcher
      attr_reader :groups, :calls

      def initialize
        @groups = []
        @calls = []
      end

      def launch(attempt, _pilot)
        groups << attempt.slots.map(&:name)
        yield self
      end

      def programs = [self]

      def probe = self

      def on_cores(_random)
        calls << :pin
        yield.tap { calls << :unpin }
      end

      def warm_up(count) = play(count)

      def play(count)
        calls << count
        groups.last.map { count * 0.5 }
      end

      def collect_garbage = calls << :collect

      def start_meters = calls << :start_meters

      def play_timed(count) = calls << [:timed, count]

      def trials(warmup_seconds:)
        groups.last.zip(warmup_seconds).map do |variant, seconds|
          Trial.new(variant:, readings: {"warmup_time" => seconds})
        end
      end

      def action_names = %w[home]

      def finish = calls << :finish
    end

    NAMES = %w[a b c].freeze

    def setup
      @launcher = Launcher.new
    end

    def test_a_collection_comes_after_the_pilots_warm_up_and_before_the_rest
      round = measure(warmup: 100)
      extra = round.warmup - 100
      assert_equal [:pin, 100, :collect, extra, :start_meters, [:timed, 10], :unpin, :finish], @launcher.calls
      assert_equal [round.warmup * 0.5] * 3, NAMES.map { |name| round.reading(name, "warmup_time") }
    end

    def test_a_cold_program_is_not_collected
      measure(warmup: 0)
      refute_includes @launcher.calls, :collect
    end

    def test_the_length_of_the_warm_up_varies_by_up_to_a_half
      lengths = (1..30).map { |seed| measure(warmup: 100, seed:).warmup }
      assert_operator lengths.uniq.size, :>, 10
      assert(lengths.all? { |length| length.between?(100, 150) })
    end

    def test_a_timed_span_starts_anywhere_in_the_period_of_the_gc
      lengths = (1..30).map { |seed| measure(warmup: 100, seed:, gc_period: 1000).warmup }
      assert_equal [0, 1, 2, 3], lengths.map { |length| (length - 100) / 263 }.uniq.sort
    end

    def test_variants_start_in_random_order_and_are_stored_in_the_experiments
      rounds = (1..10).map { |seed| measure(seed:) }
      assert_operator @launcher.groups.uniq.size, :>, 2
      assert_equal [NAMES], rounds.map { |round| round.trials.map(&:variant) }.uniq
    end

    def test_isolated_variants_are_launched_one_by_one
      round = measure(schedule: "isolated")
      assert_equal [%w[a], %w[b], %w[c]], @launcher.groups.sort
      assert_equal %w[home], round.action_names
      assert_equal %w[boot warmup readings timed], round.phases.keys
    end

    private

    def measure(warmup: 1, schedule: "interleaved", seed: 1, gc_period: nil)
      pilot = Pilot.new(workload: "bench", schedule:, actions: 10, warmup:, gc_period:)
      Measuring::Modes::TimedRound.new(@launcher, attempt_of(fake_slots(*NAMES), seed:), pilot).call(1)
    end
  end
end
