# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RubiesTest < Test
    include CommandCase
    include OtherRubies

    def test_jit_off_stays_off_although_rails_turns_yjit_on
      done = compare("forum", "ruby=#{ruby("3.3")}", "ruby=#{ruby("3.3")},jit=off", *QUICK)
      assert_equal %w[yjit off], done.setups.map { |setup| setup["jit"] }
    end

    def test_the_forum_runs_on_the_newest_ruby_from_the_same_lock
      done = compare("forum", "jit=off", "ruby=#{ruby("4.0")},jit=yjit", "ruby=#{ruby("4.0")},jit=zjit", *QUICK)
      proven = done.setups.map { |setup| [setup["ruby_version"][0, 3], setup["jit"]] }
      assert_equal [[RUBY_VERSION[0, 3], "off"], %w[4.0 yjit], %w[4.0 zjit]], proven
      refute_includes done.caveats, "bundles_differ"
      assert_nothing_refused
    end

    def test_the_level_of_the_looks_is_the_same_on_the_newest_ruby
      script = "print [true, false].map { Railgauge::Stats::Looks.for(max_rounds: 30, every_round: _1).level } * ' '"
      assert_equal "0.99431 0.9875", IO.popen([ruby("4.0"), "-I#{ROOT}/lib", "-rrailgauge", "-e", script], &:read)
    end

    def test_a_gc_name_that_a_newer_ruby_dropped_is_refused
      assert_match(/heap_init_slots/, compare(app, "ruby=#{ruby("4.0")},gc.heap_init_slots=100000", status: 2).err)
    end

    def test_an_upgrade_lifts_the_pin_and_adds_what_left_the_standard_library
      write("app/Gemfile", "source 'https://rubygems.org'\nruby '#{RUBY_VERSION}'\ngem 'rack'\n")
      done = compare(app(before: "require 'base64'; require 'csv'"), "default", "ruby=#{ruby("4.0")}", *QUICK)
      caveat = done.json["caveats"].find { |each| each["code"] == "bundles_differ" }
      assert_match(/base64 none to/, caveat["message"])
    end

    # The warden runs in Railgauge's own Ruby, and never in a variant's.
    def test_the_probe_is_syntax_that_an_old_ruby_reads
      files = Dir.glob("#{ROOT}/probe/**/*.rb") - Dir.glob("#{Fence::Warden::FOLDER}/*.rb")
      assert_empty(files.reject { |file| system(ruby("2.3"), "-c", file, out: File::NULL) })
    end
  end
end
