# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MeasuringTest < Test
    include CommandCase

    def test_a_slower_variant_fails_the_gate
      folder = app("sleep(Float(ENV['NAP'])); #{OK}")
      options = %w[--mode latency --exactly 5 --actions 10 --warmup 2 --fail-on worse]
      done = compare(folder, "env.NAP=0.002", "env.NAP=0.02", *options, status: 1)
      assert_equal ["worse", true, 5], done.comparison.values_at("verdict", "primary", "rounds")
      metrics = done.json["comparisons"].map { |each| each["metric"] }
      assert_empty %w[cpu_time p99 allocations gc_count pss rss] - metrics
      assert_match(%r{^app round 2/5 · about \d+ s left · \S+ \+\S+ \[}, done.err)
      refute_match(/[\r\e]/, done.err)
      assert_equal done.json, railgauge("report", "run", "--format", "json").json
    end

    def test_variants_get_the_same_requests_on_fresh_files_and_the_app_is_untouched
      folder = app(<<~RUBY, before: "raise 'stale' if File.exist?('written')", folder: "my äpp $(x)")
        File.write("written", "")
        File.write("#{notes}/seen-\#{ENV["SIDE"]}", "\#{env["REQUEST_URI"]}\\n", mode: "a")
        #{OK}
      RUBY
      write("s.rb", 'Railgauge.scenario { action(:a) { |user| user.get "/", query: {n: user.rand(10**9)} } }')
      compare(folder, "env.SIDE=1", "env.SIDE=2", "--scenario", "s.rb", *QUICK, *allow_notes)
      assert_equal File.read("#{notes}/seen-1"), File.read("#{notes}/seen-2")
      assert_operator File.readlines("#{notes}/seen-1").uniq.size, :>, 24
      assert_equal ["config.ru"], Dir.children(folder)
      assert_empty Dir.children("#{scratch}/tmp")
    end

    def test_isolated_variants_are_never_alive_together
      folder = app(before: <<~RUBY)
        LOCK = File.open("#{notes}/one", "w")
        LOCK.flock(File::LOCK_EX | File::LOCK_NB) or raise "together"
      RUBY
      done = compare(folder, "default", "default", "--schedule", "isolated", *QUICK, *allow_notes)
      assert_equal "isolated", done.json.dig("workloads", 0, "schedule")
    end

    def test_one_variant_is_described_without_a_verdict
      printed = railgauge("compare", app, "default", *QUICK).out
      assert_match(/One variant alone gets no verdict/, printed.squeeze(" ").tr("\n", " "))
    end

    def test_a_terminal_gets_one_line_that_is_redrawn
      require "io/console"
      require "pty"
      PTY.open do |screen, terminal|
        terminal.winsize = [24, 70]
        railgauge("compare", app, "default", "default", *QUICK, err: terminal, env: {"TERM" => "xterm"})
        bars = screen.read_nonblock(65_536).force_encoding("UTF-8").split(/[\r\n]/).grep(/\A\[.*round/)
        assert_match(%r{\A\[=+ *\] app round 2/2}, bars.last)
        assert_operator bars.map(&:size).max, :<=, 70
      end
    end

    def test_secrets_are_neither_printed_nor_stored
      folder = app("warn ENV.to_h.inspect; raise ENV['API_TOKEN'] + ENV['OWN_KEY'] if ENV['FAIL']; #{OK}")
      env = {"API_TOKEN" => "hunter2-outer", "REDIS_URL" => "redis://me:hunter2-url@localhost/1"}
      failing = "env.OWN_KEY=hunter2-own,env.FAIL=1"
      failed = railgauge("compare", folder, failing, *QUICK, "--out", "failed", env:, status: 3)
      done = compare(folder, "env.OWN_KEY=hunter2-own", *QUICK, env:)
      files = Dir.glob("#{scratch}/{run,failed}/**/*.{json,log}")
      texts = [failed.err, done.out, done.err, *files.map { |file| File.binread(file) }]
      assert_includes failed.err, "[redacted]"
      texts.each { |text| refute_includes text, "hunter2" }
    end
  end
end
