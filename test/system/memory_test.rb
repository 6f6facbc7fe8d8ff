# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MemoryTest < Test
    include CommandCase
    include InProcess

    MEMORY = %w[--mode memory --exactly 3].freeze

    def test_a_leak_is_linear_and_a_bounded_cache_levels_off_in_every_worker
      root = app(<<~RUBY, before: "$kept = []")
        rows = Array.new(200) { Object.new }
        $kept << rows if $kept.size < Integer(ENV["MOST"])
        #{OK}
      RUBY
      server = "server.workers=2,server.threads=1"
      specs = {cache: 300, leak: 1_000_000}.map { |name, most| "name=#{name},env.MOST=#{most},#{server}" }
      done = compare(root, *specs, *MEMORY, "--actions", "6000")
      cache, leak = valid(done.out)["growth"]
      assert_equal %w[cache levels_off], cache.values_at("variant", "shape")
      assert_equal %w[leak linear live_objects], leak.values_at("variant", "shape", "place")
      assert_in_epsilon 201_000, leak["live_slots"], 0.02
      assert_equal ["worse", true], done.comparison("pss").values_at("verdict", "primary")
      assert_equal [%w[pss rss private]] * 2, stored.rounds.first.trials.first.memory.last["workers"].map(&:keys)
      assert_equal [], %w[rss peak_rss outside_heap].filter_map { |metric| done.comparison(metric) }
      assert_match(/leak on app grows by [\d,]+ MB a million actions \(/, railgauge("report", "run").out)
    end

    def test_large_strings_lie_in_malloc_and_garbage_is_no_leak
      write("bench.rb", <<~RUBY)
        kept = []
        run_benchmark do
          kept << "x" * 20_000
          kept.shift if kept.size > Integer(ENV["MOST"])
        end
      RUBY
      done = compare("bench.rb", "env.MOST=1000000", "env.MOST=200", *MEMORY, "--iterations", "700")
      leak, cache = done.json["growth"]
      assert_equal %w[linear malloc], leak.values_at("shape", "place")
      assert_in_epsilon 20e6, leak["bytes"], 0.1
      assert_equal "levels_off", cache["shape"]
    end

    def test_small_leaks_in_a_large_process_fail_the_gate_and_a_cache_that_fills_late_does_not
      write("bench.rb", <<~RUBY)
        ballast = "b" * 100_000_000
        kept = []
        log = +""
        kind = ENV["KIND"]
        run_benchmark do
          kept << "x" * 400 if kind == "strings" || (kind == "cache" && kept.size < 1500)
          log << "y" * 400 if kind == "log"
          ballast.size
        end
      RUBY
      specs = %w[none strings log cache].map { |kind| "name=#{kind},env.KIND=#{kind}" }
      done = compare("bench.rb", *specs, *MEMORY, "--iterations", "1000", "--fail-on", "worse", status: 1)
      assert_equal %w[levels_off linear linear levels_off], valid(done.out)["growth"].map { |growth| growth["shape"] }
      guards = Analysis::Verdicts::Overall.all(stored).map { |overall| overall.reasons.grep(/memory_growth/) }
      assert_equal [["memory_growth is worse"], ["memory_growth is worse"], []], guards
      assert_in_epsilon 400, done.comparison("memory_growth", variant: "log")["difference"], 0.05
    end

    def test_the_summed_rss_of_a_command_that_forks_cannot_be_primary
      write("job.rb", "ballast = 'b' * 30_000_000; 2.times { fork { sleep 0.5 } }; Process.waitall; ballast.size")
      write("trial.yml", <<~YAML)
        primary: peak_rss
        workloads: {job: {command: ruby job.rb, iterations: 1}}
        variants: {one: {}, two: {env: {A: 1}}}
      YAML
      assert_match(/peak_rss can get no verdict on job.*`pss`/m, railgauge("run", "trial.yml", status: 2).err)
    end

    def test_compaction_helps_a_fragmenter
      write("bench.rb", <<~RUBY)
        kept = []
        turn = 0
        run_benchmark do
          Array.new(600_000) { Object.new }.each_slice(100) { |slice| kept << slice.first } if (turn += 1) == 1
          30_000.times { Object.new }
          GC.compact if ENV["COMPACT"] && turn % 10 == 0
        end
      RUBY
      done = compare("bench.rb", "default", "env.COMPACT=1", *MEMORY, "--iterations", "200")
      assert_equal %w[levels_off sparse_pages], done.json["growth"].first.values_at("shape", "place")
      assert_equal %w[better better], %w[fragmentation free_slots].map { |metric| done.comparison(metric)["verdict"] }
    end

    def test_a_command_is_watched_by_the_second_and_a_short_run_tells_nothing
      write("job.rb", "Array.new(Integer(ENV['STEPS'])) { sleep 0.01; 'x' * 500_000 }")
      write("trial.yml", <<~YAML)
        rounds: {exactly: 3}
        workloads: {job: {command: ruby job.rb, mode: memory}}
        variants: {short: {env: {STEPS: 1}}, long: {env: {STEPS: 150}}}
      YAML
      short, long = valid(railgauge("run", "trial.yml", "--format", "json").out)["growth"]
      assert_equal %w[unknown second], short.values_at("shape", "per")
      refute_equal "levels_off", long["shape"]
      assert_operator long["bytes"], :>, 1e6
    end
  end
end
