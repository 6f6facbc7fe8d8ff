# frozen_string_literal: true

require_relative "../operating_system/platform_case"

module Railgauge
  class ContainerTest < Test
    include FakeSlots
    include PlatformCase

    MB = 1024 * 1024
    Program = Struct.new(:slot, :process_tree, :jobs)
    IdleTree = Struct.new(:cpu_seconds) { def running? = false }

    def setup
      @now = 0.0
      @turns = []
    end

    def test_no_period_holds_more_work_than_the_quota
      random = Random.new(3)
      [[0.5, [0]], [0.25, [0]], [1.0, [0, 1]]].each do |cores, allowed_cores|
        @turns.clear
        play(cores:, allowed_cores:) { random.rand(0.001..0.008) }
        busiest = @turns.map { |from, _to| worked_within(from, from + 0.1) }.max
        assert_includes (0.05 * cores)..(0.1 * cores), busiest * allowed_cores.size
      end
    end

    def test_a_rest_never_comes_between_short_turns_and_always_between_long_ones
      play(cores: 0.5) { 0.002 }
      assert_equal [0.0], gaps_within_sets.drop(1).uniq

      @turns.clear
      play(cores: 0.5) { |index| index.zero? ? 0.08 : 0.002 }
      assert_equal [0.1], gaps_within_sets.uniq
    end

    def test_a_quota_that_covers_the_cores_costs_no_rest
      play(cores: 2.0, allowed_cores: [0, 1]) { 0.05 }
      assert_in_delta 200 * 2 * 0.05, @now
    end

    def test_a_stop_is_charged_to_the_turn_that_it_fell_in
      programs = fake_slots("calm", "bursty").map { |slot| Program.new(slot, IdleTree.new(0.0)) }
      count = System::ThrottleCount.new(periods: 5, core_seconds: 1.0)
      tallies = under_quota(1.0, throttle_count: -> { count }) do
        scheduler = Measuring::Turns::TurnScheduler.new(programs, random: Random.new(1))
        scheduler.start_series.tap do |series|
          scheduler.take_turns("work", series) do |program|
            @now += 0.4
            count = count.with(periods: 6, core_seconds: 1.3) if program.slot.name == "bursty"
          end
        end
      end
      # Cores wait side by side, so one period can have cost no more than its length.
      assert_equal [0.0, 0.25], tallies.map { |tally| tally.throttling.diagnostics.fetch("throttled_share").round(9) }
    end

    def test_without_a_quota_the_kernel_is_not_asked_and_nothing_is_stored
      on_platform(throttle_count: -> { flunk "asked" }) do
        throttling = Measuring::Trials::Throttling.new
        assert_equal [:done, {}], [throttling.watch { :done }, throttling.diagnostics]
      end
    end

    def test_the_guard_of_free_memory_names_the_limit_and_leaves_a_small_container_its_room
      assert_nil check_memory(free: 30, limit: 256 * MB)
      error = assert_raises(MeasureError) { check_memory(free: 20, limit: 256 * MB) }
      assert_match(/container .* limit of 256 MB/, error.message)
      assert_match(/the machine/, assert_raises(MeasureError) { check_memory(free: 30, limit: nil) }.message)
    end

    private

    def under_quota(cores, allowed_cores: [0], **answers, &block)
      cpu_quota = System::CpuQuota.new(cores:, period_seconds: 0.1)
      System::Clock.stub(:now, -> { @now }) do
        on_platform(cpu_quota:, can_pin?: true, allowed_cores:, **answers, &block)
      end
    end

    # The block gives the seconds of a turn.
    def play(cores:, allowed_cores: [0])
      under_quota(cores, allowed_cores:) do
        rests = Measuring::Trials::QuotaRests.new
        rests.stub(:sleep, ->(seconds) { @now += seconds }) do
          200.times { rests.each_turn("work", [0, 1]) { |index| @turns << [@now, @now += yield(index)] } }
        end
      end
    end

    def worked_within(start, finish) = @turns.sum { |from, to| to.clamp(start, finish) - from.clamp(start, finish) }

    def gaps_within_sets = @turns.each_slice(2).map { |first, second| (second.first - first.last).round(9) }

    def check_memory(free:, limit:)
      on_platform(available_memory_bytes: free * MB, memory_limit_bytes: limit) { Measuring::Trials::FreeMemory.check }
    end
  end
end
