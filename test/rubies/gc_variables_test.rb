# frozen_string_literal: true

require_relative "rubies_case"

module Railgauge
  class GcVariablesTest < Test
    include RubiesCase

    def test_a_variable_that_ruby_takes_passes
      assert_nil first_ignored("RUBY_GC_HEAP_FREE_SLOTS" => "5000", "OTHER" => "x")
    end

    def test_an_unknown_name_gets_a_suggestion
      variable, reason, hint = first_ignored("RUBY_GC_HEAP_FREE_SLOT" => "5000")
      assert_equal "RUBY_GC_HEAP_FREE_SLOT", variable
      assert_includes reason, "ignores that name"
      assert_match(/did you mean .*heap_free_slots/, hint)
    end

    def test_a_value_out_of_range_or_no_number_is_reported_in_rubys_words
      %w[0.5 fast].each do |value|
        _variable, reason, hint = first_ignored("RUBY_GC_HEAP_GROWTH_FACTOR" => value)
        assert_includes reason, "rejects the value #{value}"
        assert_match(/\ARuby says: .*RUBY_GC_HEAP_GROWTH_FACTOR/, hint)
      end
    end

    private

    def first_ignored(env) = Rubies::GcVariables.new(this_ruby).first_ignored(env)
  end
end
