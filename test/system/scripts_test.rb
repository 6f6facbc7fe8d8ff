# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ScriptsTest < Test
    include CommandCase
    include Repository

    FEW = %w[--exactly 2 --iterations 6 --warmup 2].freeze

    def test_variants_take_their_iterations_in_lockstep
      script(<<~RUBY)
        run_benchmark(10, hint: true) do
          File.write("#{notes}/order", ENV["WHO"], mode: "a")
          Time.now
          sleep 0.02 * Float(ENV["COST"])
        end
      RUBY
      sizes = %w[--exactly 4 --iterations 6 --warmup 2 --ignore all]
      done = compare("bench.rb", "env.WHO=a,env.COST=1", "env.WHO=b,env.COST=3", *sizes, *allow_notes)
      assert_equal "worse", done.comparison["verdict"]
      assert_equal [%w[a b]], File.read("#{notes}/order").chars.each_slice(2).map(&:sort).uniq
      assert_equal [6], stored.rounds.flat_map(&:trials).map { |trial| trial.durations.size }.uniq
      assert_equal %w[script iteration], done.json["workloads"].first.values_at("kind", "unit")
    end

    def test_long_iterations_are_sliced_and_billed_only_for_their_own_work_and_waits
      script(<<~RUBY)
        def cpu = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
        run_benchmark do
          from = cpu
          nil while cpu < from + 0.04
          sleep Float(ENV["WAIT"])
        end
      RUBY
      done = compare("bench.rb", "env.WAIT=0", "env.WAIT=0.2", "--exactly", "2", "--iterations", "3", "--warmup", "1")
      assert stored.pilots.first.sliced
      assert_operator done.comparison["baseline_value"], :>=, 0.038
      assert_operator done.comparison["variant_value"], :>=, 0.235
      round = stored.rounds.first
      assert_operator round.trials.flat_map(&:durations).sum, :<=, round.phases["timed"]
    end

    def test_a_script_whose_work_a_stop_could_change_is_not_sliced
      codes = ["Time.now", "Process.clock_gettime(Process::CLOCK_MONOTONIC)", "Thread.new {}.join", "system('true')"]
      codes.each do |code|
        FileUtils.rm_rf("#{scratch}/run")
        script("run_benchmark { sleep 0.03; #{code} }")
        compare("bench.rb", "default", "default", "--exactly", "2", "--iterations", "1", "--warmup", "0")
        refute stored.pilots.first.sliced, code
      end
    end

    def test_only_the_block_allocates
      script("count = Integer(ENV['COUNT']); run_benchmark { count.times { Object.new } }")
      done = compare("bench.rb", "env.COUNT=0", "env.COUNT=3", *%w[--exactly 2 --iterations 5003 --warmup 1000])
      assert_equal [0, 3], done.comparison("allocations").values_at("baseline_value", "variant_value")
    end

    def test_a_script_is_the_main_program_with_the_settings_and_the_same_random_numbers
      script(<<~RUBY.chomp)
        abort unless __FILE__ == $0 && DATA.read == "data"
        run_benchmark { raise unless $booted && EXTRA }
        File.write("#{notes}/\#{ENV["RAILGAUGE_VARIANT"]}", rand)
        __END__
        data
      RUBY
      write("extra.rb", "EXTRA = true")
      specs = %w[off yjit].map { |jit| "name=#{jit},jit=#{jit},require=extra,after_boot=$booted = true" }
      done = compare("bench.rb", *specs, *FEW, *allow_notes)
      assert_equal %w[off yjit], done.setups.map { |setup| setup["jit"] }
      assert_equal File.read("#{notes}/off"), File.read("#{notes}/yjit")
      assert_operator done.json.dig("workloads", 0, "variants", 1, "counters", "jit.inline_code_size"), :>, 0
    end

    def test_a_script_that_misbehaves_is_stopped_and_named
      {
        "puts 1" => /bench under variant default exited with status 0 before it reached run_benchmark/,
        "run_benchmark { exit }" => /in the middle of an iteration/,
        "run_benchmark { raise 'wrong sum' }" => /RuntimeError: wrong sum.*bench.rb:1/m,
        "def (" => /syntax error/,
        "run_benchmark { }; abort 'bad result'" => /after its iterations.*bad result/m,
        "run_benchmark { }; run_benchmark { }" => /more than once/,
        "run_benchmark { loop { puts 'x' * 100_000 } }" => /floods its output/,
        "run_benchmark { sleep }" => /hangs: an iteration did not end within 1 s.*stuck.*bench.rb:1/m
      }.each do |code, message|
        script(code)
        timeout = code.include?("sleep") ? 1 : 60
        write("trial.yml", <<~YAML)
          workloads: {bench: {script: bench.rb, warmup: 1, timeout: #{timeout}}}
          variants: {default: }
        YAML
        assert_match message, railgauge("run", "trial.yml", status: 3).err
      end
    end

    def test_each_report_of_benchmark_ips_is_a_workload
      script(<<~RUBY)
        require "benchmark/ips"
        Benchmark.ips(time: 60) do |x|
          x.config(warmup: 60)
          x.report("a/b") { Object.new }
          x.report("string", "2.times { Object.new }")
          x.compare!
        end
        Benchmark.ips { |x| x.report("a/b") { |times| (3 * times).times { Object.new } } }
      RUBY
      done = compare("bench.rb", "default", "--exactly", "2", "--iterations", "2000", "--warmup", "500")
      allocations = done.json["descriptions"].select { |each| each["metric"] == "allocations" }
      counts = allocations.to_h { |each| [each["workload"], each["mean"].round] }
      assert_equal({"bench: a_b" => 1, "bench: string" => 2, "bench: a_b (2)" => 3}, counts)
      trials = counts.keys.map { |name| stored.rounds_of(name).first.trials.first }
      assert_equal [true, true, false], trials.map { |trial| trial.diagnostics["loop_seconds"].positive? }
    end

    def test_with_no_spec_the_reports_are_compared_with_the_first_and_so_are_their_values
      script(<<~RUBY)
        require "benchmark/ips"
        [10, 20].each do |size|
          Benchmark.ips do |x|
            x.config(suite: Object.new)
            x.report("map") { Array.new(size, &:to_s).map(&:dup).size }
            x.report("lean") { Array.new(size, &:to_s).size }
            x.report("wrong") { size - 1 }
          end
        end
      RUBY
      done = compare("bench.rb", *%w[--exactly 2 --iterations 2000 --warmup 500])
      lean = done.json["comparisons"].select { |each| each.values_at("metric", "variant") == %w[allocations lean] }
      assert_equal [["bench: block 1", "map"], ["bench: block 2", "map"]], lean.map { |each| each.values_at("workload", "baseline") }
      assert lean.all? { |each| each["ratio"] < 0.6 }
      assert_equal [%w[wrong value]], done.json["differences"].map { |each| each.values_at("variant", "kind") }.uniq
      assert_match(/`suite`.*is not called/, done.err)
      assert_includes done.caveats, "setting_unused"
      refute_includes done.caveats, "identical_variants"
    end

    def test_blocks_with_other_reports_are_chosen_by_number
      script(<<~RUBY)
        require "benchmark/ips"
        Benchmark.ips { |x| %w[a b].each { |label| x.report(label) { 1 } } }
        Benchmark.ips { |x| %w[c d].each { |label| x.report(label) { |times| times.times { label } } } }
      RUBY
      assert_match(/--block 1: a, b.*--block 2: c, d/m, compare("bench.rb", status: 2).err)
      done = compare("bench.rb", "--block", "2", *%w[--exactly 2 --iterations 2000 --warmup 500])
      assert_equal %w[c d], done.comparison.values_at("baseline", "variant")
      assert_match(/values of bench: block 2 are not compared/, done.err)
      refute done.json.key?("differences")
    end

    def test_an_empty_block_is_all_loop_and_twins_are_pointed_out
      script("run_benchmark { }")
      twin = "jit=off,malloc=system,ruby=#{RbConfig.ruby}"
      done = compare("bench.rb", "default", twin, *%w[--exactly 2 --iterations 500000 --warmup 1000])
      assert_empty %w[loop_dominates identical_variants] - done.caveats
    end

    def test_a_script_that_needs_two_cores_is_not_held_to_one
      need("a second core", System::Pinning.cores.size > 1)
      script(<<~RUBY)
        run_benchmark do
          File.write("#{notes}/cores", File.read("/proc/self/status")[/Cpus_allowed_list.*/])
          sleep 0.01
        end
      RUBY
      compare("bench.rb", "default", *FEW, *allow_notes)
      assert_match(/:\s*\d+\z/, File.read("#{notes}/cores"))
      script = Struct.new(:rescan).new(System::ProcessTree.new(Process.pid, group: -1))
      cores = Measuring::Script::ScriptGroup.on_cores([script], Random.new(1), parallel: true) { System::Pinning.cores }
      assert_equal System::Pinning.cores, cores
    end

    def test_a_checkout_of_ruby_bench_runs_unchanged_and_stays_so
      write("suite/harness/loader.rb", "require 'harness'")
      write("suite/benchmarks.yml", "plain: {category: micro}\nbundled: {category: headline}\n")
      write("suite/benchmarks/plain.rb", <<~RUBY)
        require_relative "../harness/loader"
        WORDS = make_shareable(%w[a], copy: true)
        run_benchmark(5) { (WORDS * 5000).join }
      RUBY
      write("suite/benchmarks/bundled/Gemfile", "")
      write("suite/benchmarks/bundled/benchmark.rb", <<~RUBY)
        require_relative "../../harness/loader"
        Dir.chdir __dir__
        use_gemfile extra_setup_cmd: "touch made"
        run_benchmark(5) { 200.times { File.size("made") } }
      RUBY
      experiment("all: {suite: suite, iterations: 20, warmup: 2}")
      before = contents("#{scratch}/suite")
      geomean = railgauge("run", "trial.yml", "--format", "json").json["geomeans"].first
      assert_equal ["time", %w[bundled plain]], geomean.values_at("metric", "workloads")
      assert_equal before, contents("#{scratch}/suite")
    end

    def test_revisions_of_a_script_load_their_own_library
      write("gem/bench/run.rb", "require_relative '../lib/work'\nrun_benchmark { COUNT.times { Object.new } }")
      [1, 4].each do |count|
        write("gem/lib/work.rb", "COUNT = #{count}")
        commit_all("gem")
      end
      done = compare("gem/bench/run.rb", "ref=HEAD~1", "ref=HEAD", *%w[--exactly 2 --iterations 1000 --warmup 100])
      assert_in_delta 4, done.comparison("allocations")["ratio"], 0.01
    end

    def test_a_workload_that_fails_loses_no_other_and_is_tried_again_on_resume
      write("good.rb", "run_benchmark { 100.times { Object.new } }")
      write("flaky.rb", "abort 'no luck' unless File.exist?('luck')\nrun_benchmark { 100.times { Object.new } }")
      experiment(%w[flaky good].map { |name| "#{name}: {script: #{name}.rb, iterations: 9, warmup: 1}" }.join(", "))
      done = railgauge("run", "trial.yml", "--out", "run", "--format", "json", status: 3)
      assert_equal false, done.json["complete"]
      assert_equal ["good"], done.json["comparisons"].map { |each| each["workload"] }.uniq
      assert_includes done.caveats, "workload_failed"
      write("luck", "")
      done = railgauge("run", "trial.yml", "--out", "run", "--format", "json")
      assert done.json["complete"]
      refute_includes done.caveats, "workload_failed"
    end

    def test_the_built_in_scripts_without_gems_pass_their_own_checks
      experiment("some: {suite: core, only: [arrays, hashes, gc], iterations: 3, warmup: 1}", other: "{jit: yjit}")
      printed = railgauge("run", "trial.yml", "--out", "run").out
      assert_match(/Over 7 workloads, other changes time by.*arrays-set-last.*geometric mean/m, printed)
      assert_nothing_refused
    end

    private

    def script(code) = write("bench.rb", code)

    def experiment(workloads, other: "")
      write("trial.yml", "rounds: {exactly: 2}\nworkloads: {#{workloads}}\nvariants: {one: , other: #{other}}")
    end
  end
end
