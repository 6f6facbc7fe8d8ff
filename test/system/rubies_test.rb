# frozen_string_literal: true

require "test_helper"

module Railgauge
  # RAILGAUGE_TEST_RUBIES names a folder with one install of Ruby in each of its subfolders, which are named by version.
  class RubiesTest < Test
    include CommandCase

    def test_jit_off_stays_off_although_rails_turns_yjit_on
      done = compare("forum", "ruby=#{ruby("3.3")}", "ruby=#{ruby("3.3")},jit=off", *QUICK)
      assert_equal %w[yjit off], done.setups.map { |setup| setup["jit"] }
    end

    def test_the_forum_runs_on_the_newest_ruby_from_the_same_lock
      done = compare("forum", "jit=off", "ruby=#{ruby("4.0")},jit=yjit", "ruby=#{ruby("4.0")},jit=zjit", *QUICK)
      assert_equal [[RUBY_VERSION[0, 3], "off"], %w[4.0 yjit], %w[4.0 zjit]], done.setups.map { |setup| [setup["ruby_version"][0, 3], setup["jit"]] }
      refute_includes done.caveats, "bundles_differ"
    end

    def test_a_gc_name_that_a_newer_ruby_dropped_is_refused
      assert_match(/heap_init_slots/, compare(app, "ruby=#{ruby("4.0")},gc.heap_init_slots=100000", status: 2).err)
    end

    private

    def ruby(version) = need("Ruby #{version} under RAILGAUGE_TEST_RUBIES", Dir.glob("#{ENV.fetch("RAILGAUGE_TEST_RUBIES", scratch)}/#{version}*/bin/ruby").first)
  end
end
