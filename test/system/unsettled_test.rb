# frozen_string_literal: true

require "test_helper"

module Railgauge
  class UnsettledTest < Test
    include CommandCase

    def test_an_app_that_never_settles_gets_a_caveat
      folder = app("sleep(0.00015 * ($count += 1)); #{OK}", before: "$count = 0")
      assert_includes compare(folder, "default", "--exactly", "2", "--actions", "1").caveats, "warmup_unsettled"
    end
  end
end
