# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SettingsTest < Test
    include CommandCase

    def test_every_worker_proves_its_settings
      need("jemalloc", Rubies::Malloc.find("jemalloc"))
      write("early.rb", "EARLY = true")
      folder = app("raise 'lost' if ENV['ALL'] && !(EARLY && $late && $VERBOSE); #{OK}")
      settings = [
        "malloc=jemalloc", "gc.heap_growth_factor=1.1", "server.workers=2", "server.threads=3", "require=early.rb",
        "ruby_flags=-w", "env.ALL=1", "after_boot=$late = 1"
      ]
      done = compare(folder, "jit=off", settings.join(","), "--mode", "latency", *QUICK)
      proven = done.setups.map { |setup| setup.values_at("malloc", "gc") }
      assert_equal [["system", {}], ["jemalloc", {"heap_growth_factor" => 1.1}]], proven
      workers = stored.rounds.last.trials.last.proofs
      assert_equal [["jemalloc", 3]] * 2, workers.map { |proof| [proof["malloc"], proof.dig("server", "threads")] }
      assert_includes done.caveats, "needs_concurrency"
      alone, forked = stored.rounds.last.trials.sort_by { |trial| trial.proofs.size }
      assert_operator forked.readings["rss"] / alone.readings["rss"], :>, 2
      assert_nil done.comparison("rss")
    end

    def test_nothing_is_inherited_by_accident
      env = {"RUBY_GC_HEAP_GROWTH_FACTOR" => "1.2", "RUBY_YJIT_ENABLE" => "1", "WEB_CONCURRENCY" => "3"}
      setup, = compare(app, "default", *QUICK, env:).setups
      assert_equal ["off", {}, 0], [setup["jit"], setup["gc"], setup.dig("server", "workers")]
    end

    def test_a_setting_without_effect_is_refused_before_the_app_boots
      folder = app(before: "File.write('#{notes}/booted', '')")
      write("libfake.so", "not a library")
      {
        "jit=#{(RUBY_VERSION < "3.3") ? "zjit" : "mjit"}" => /[ZM]JIT/,
        "malloc=./libfake.so" => /libfake\.so/,
        "gc.heap_grwth_factor=1.1" => /heap_grwth_factor/,
        "env.RUBY_GC_NOTHING=1" => /RUBY_GC_NOTHING/,
        "ruby_flags=--nonsense" => /nonsense/,
        "after_boot=def" => /syntax error/
      }.each do |spec, complaint|
        assert_match complaint, compare(folder, "default", spec, *allow_notes, status: 2).err
      end
      refute_path_exists "#{notes}/booted"
      refute_path_exists "#{scratch}/run"
    end

    def test_a_setting_that_the_app_undoes_stops_the_run
      assert_match(/asks for gc disabled/, compare(app("GC.enable; #{OK}"), "gc.disabled=true", *QUICK, status: 3).err)
    end
  end
end
