# frozen_string_literal: true

require "test_helper"

module Railgauge
  class DemoTest < Test
    include CommandCase

    def test_the_demo_gives_a_verdict
      done = railgauge("demo", "--format", "json")
      assert done.json["complete"]
      assert_equal "off", done.setups.first["jit"]
      assert_includes Comparison::VERDICTS, done.comparison["verdict"]
    end
  end
end
