# frozen_string_literal: true

require "test_helper"

module Railgauge
  class HaltTest < Test
    def test_the_error_names_the_host_and_keeps_the_variant_to_blame
      error = halt(variant: "yjit").error
      assert_instance_of MeasureError, error
      assert_equal "on node1: it hung", error.message
      assert_equal ["yjit", "look at the log", "the log"], [error.variant, error.hint, error.details]
    end

    def test_bad_input_stays_bad_input_and_need_blame_no_variant
      error = halt(bad_input: true).error
      assert_instance_of InputError, error
      assert_nil error.variant
    end

    private

    def halt(bad_input: false, **fields)
      Halt.new(host: "node1", message: "it hung", hint: "look at the log", details: "the log", bad_input:, **fields)
    end
  end
end
