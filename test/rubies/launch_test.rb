# frozen_string_literal: true

require_relative "rubies_case"
require_relative "../operating_system/platform_case"

module Railgauge
  class LaunchTest < Test
    include PlatformCase
    include RubiesCase

    def test_a_jit_becomes_the_flag_that_its_ruby_knows
      assert_equal %w[--yjit -W0], launch(jit: "yjit", ruby_flags: %w[-W0]).flags
      assert_equal %w[--mjit], launch(jit: "mjit", version: "3.1.0").flags
      assert_equal %w[--jit], launch(jit: "mjit", version: "2.6.5").flags
      assert_empty launch(jit: "off").flags
    end

    def test_a_jit_may_be_asked_for_by_a_flag_or_a_variable
      assert_equal "zjit", launch(ruby_flags: %w[--enable-zjit]).jit
      assert_equal "yjit", launch(env: {"RUBYOPT" => "-w --yjit"}).jit
      assert_equal "yjit", launch(env: {"RUBY_YJIT_ENABLE" => "1"}).jit
      assert_equal "off", launch(ruby_flags: %w[--disable-yjit], env: {"RUBY_YJIT_ENABLE" => "1"}).jit
      assert_nil launch.jit
    end

    def test_mjit_and_other_engines_compile_slowly
      assert_predicate launch(ruby_flags: %w[--jit], version: "3.0.0"), :slow_jit?
      assert_predicate launch(engine: "jruby"), :slow_jit?
      refute_predicate launch(ruby_flags: %w[--jit]), :slow_jit?
    end

    def test_gc_settings_go_to_variables_or_else_to_the_probe
      tuned = launch(gc: {"heap_free_slots" => 5000, "disabled" => true})
      assert_equal({"RUBY_GC_HEAP_FREE_SLOTS" => "5000"}, tuned.env)
      assert_equal({"slow_jit" => false, "requires" => [], "disabled" => true}, tuned.probe_settings.compact)
      assert_equal({"heap_free_slots" => "5000", "disabled" => true}, tuned.gc)
    end

    def test_the_malloc_is_preloaded_first_by_the_platforms_variable
      on_platform(preload_variable: "DYLD_INSERT_LIBRARIES") do
        preloading = launch(malloc: "/lib/mine", env: {"DYLD_INSERT_LIBRARIES" => "/lib/other"})
        assert_equal({"DYLD_INSERT_LIBRARIES" => "/lib/mine:/lib/other"}, preloading.env)
        assert_equal %w[/lib/mine /lib/other], preloading.preloads
      end
    end

    private

    def launch(version: "3.4.8", engine: "ruby", **settings)
      Rubies::Launch.new(variant(**settings), imaginary_ruby(version, engine:), folder: scratch)
    end
  end
end
