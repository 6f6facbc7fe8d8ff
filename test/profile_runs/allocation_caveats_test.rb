# frozen_string_literal: true

require "test_helper"

module Railgauge
  class AllocationCaveatsTest < Test
    SOUND = Profiles::Recorded::Allocations.new(
      objects: 100_000, slot_bytes: 4_000_000, malloc_bytes: 1_000_000, native_bytes: 0, gc_seconds: 0.0,
      unseen_bytes: 0, counted_objects: 100_000, sees_mallocs: true, full: false
    )

    def test_sound_totals_and_no_totals_raise_no_doubt
      assert_empty codes(SOUND)
      assert_empty codes
    end

    def test_one_process_is_enough_for_a_limit_of_the_profiler
      assert_equal %w[slots_only profile_full], codes(SOUND, SOUND.with(sees_mallocs: false, full: true))
    end

    def test_a_small_gap_is_tolerated
      assert_empty codes(SOUND.with(objects: 101_010, unseen_bytes: 165_536))
      assert_equal %w[objects_missed unseen_bytes], codes(SOUND.with(objects: 101_011, unseen_bytes: 165_537))
    end

    def test_few_objects_are_a_doubt_only_if_they_were_sampled
      few = SOUND.with(objects: 500, counted_objects: 500)

      assert_equal %w[few_samples], codes(few)
      assert_empty codes(few, sampled: false)
    end

    private

    def codes(*processes, sampled: true)
      ProfileRuns::AllocationCaveats.new(processes, count: 10, sampled:).to_a.map(&:code)
    end
  end
end
