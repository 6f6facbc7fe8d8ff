# frozen_string_literal: true

require "test_helper"

module Railgauge
  class NativeChangesTest < Test
    def test_a_function_has_one_name_in_every_build
      samples = {
        ["st_lookup.isra.0", "/a/libruby.so.3.4"] => 2.0, ["st_lookup.part.0.cold", "/a/libruby.so.3.4"] => 4.0,
        [nil, "/a/libruby.so.3.4"] => 2.0, [nil, "/lib/libc.so.6"] => 2.0, [nil, "/tmp/perf-12.map"] => 2.0
      }
      places = samples.transform_keys { |function, file| System::Perf::Place.new(function:, file:) }

      expected = {"st_lookup" => 3.0, "(unnamed in Ruby)" => 1.0, "(unnamed in libc)" => 1.0, "(JIT code)" => 1.0}
      assert_equal expected, Profiles::NativeChanges.by_name(places, actions: 2)
    end

    def test_only_changes_beyond_the_noise_are_listed_the_largest_first
      baseline = rounds("steady" => 5.0, "slower" => 1.0, "gone" => 0.5)
      changes = Profiles::NativeChanges.new(baseline:, variant: rounds("steady" => 5.0, "slower" => 3.0))

      assert_equal %w[slower gone], changes.to_a.map(&:name)
      assert_in_epsilon 2.0, changes.to_a.first.difference, 0.05
    end

    def test_a_stripped_build_is_told_from_one_with_names
      variant = rounds("rb_funcall" => 1.0, "(unnamed in Ruby)" => 1.0)

      assert_equal [false, true], Profiles::NativeChanges.new(baseline: rounds("rb_funcall" => 2.0), variant:).stripped
    end

    private

    def rounds(seconds)
      @random ||= Random.new(1)
      Array.new(5) { seconds.transform_values { |mean| mean * (1 + Runs.normal(@random) / 50) } }
    end
  end
end
