# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CountsTest < Test
    include CommandCase
    include OtherRubies
    include Repository

    FEW = %w[--exactly 2 --iterations 20 --warmup 40].freeze

    def test_a_string_that_grows_in_as_many_objects_fails_the_gate_and_is_bisected
      commits = [1000, 1000, 10_000, 10_000].map do |size|
        write("repo/bench.rb", "run_benchmark { ('x' * #{size * 100}).size.positive? }")
        commit_all("repo")
      end
      refs = commits.values_at(0, -1).map { |commit| "ref=#{commit}" }
      done = compare("repo/bench.rb", *refs, *FEW, "--primary", "allocated_bytes", "--fail-on", "worse", status: 1)

      bytes = done.comparison("allocated_bytes")
      assert_equal %w[worse equivalent], [bytes["verdict"], done.comparison("allocations")["verdict"]]
      assert_in_epsilon 100_000, bytes["baseline_value"], 0.01
      assert_in_epsilon 1_000_000, bytes["variant_value"], 0.01

      write("repo/railgauge.yml", "workloads: {one: {script: bench.rb, iterations: 20, warmup: 2}}\nvariants: {a: {}}")
      options = %w[--file repo/railgauge.yml --primary allocated_bytes --format json]
      assert_equal commits[2], railgauge("bisect", commits.first, commits.last, *options).json["commit"]
    end

    def test_an_apps_bytes_and_first_request_are_read_without_being_asked_for
      body = %(sleep 0.3 if (COUNT[0] += 1) == 1; "x" * Integer(ENV["SIZE"]); #{OK})
      sizes = %w[--exactly 2 --actions 20 --warmup 5]
      done = compare(app(body, before: "COUNT = [0]"), "env.SIZE=100000", "env.SIZE=1000000", *sizes)

      assert_in_epsilon 900_000, done.comparison("allocated_bytes")["difference"], 0.01
      assert_operator done.comparison("first_request")["baseline_value"], :>=, 0.3
      assert_operator done.comparison("p95")["baseline_value"], :<, 0.3
      assert_nil done.comparison("minor_pauses")
    end

    def test_the_bytes_of_all_workers_count_under_load
      load = %w[--mode throughput --exactly 2 --actions 60 --warmup 60 --primary allocated_bytes]
      variants = [100_000, 1_000_000].map { |size| "server.workers=2,env.SIZE=#{size}" }
      done = compare(app(%("x" * Integer(ENV["SIZE"]); #{OK})), *variants, *load)

      assert_in_epsilon 900_000, done.comparison("allocated_bytes")["difference"], 0.01
    end

    def test_pauses_are_counted_by_the_kind_of_collection
      write("bench.rb", <<~RUBY)
        OLD = Array.new(300_000) { [] }
        first = true
        run_benchmark do
          sleep 0.2 if first
          first = false
          GC.start(full_mark: ENV["FULL"] == "1")
        end
      RUBY
      rubies = ["env.FULL=0,ruby=#{ruby("2.3")}", "env.FULL=1,ruby=#{ruby("4.0")}"]
      sizes = %w[--exactly 2 --iterations 5 --warmup 4 --ignore all --margin 2%,major_pause_max=20%]
      done = compare("bench.rb", *rubies, *sizes)

      minor, major = stored.rounds.first.trials.map(&:readings)
      assert_equal [1, 0, 0, 1], [minor, major].flat_map { |own| own.values_at("minor_pauses", "major_pauses") }
      refute minor.key?("major_pause_max")
      assert_operator major["major_pause_max"], :>=, major["major_pause_mean"]
      assert_includes 0.2..5, major["major_pause_mean"] / major["cpu_time"]
      assert_operator done.comparison("first_iteration")["baseline_value"], :>=, 0.2
      assert_nil done.comparison("allocated_bytes")
    end

    def test_a_gc_that_is_off_has_no_pauses
      write("bench.rb", "run_benchmark { Array.new(10_000) { [] }.size }")
      variants = ["ruby=#{ruby("3.4")}", "ruby=#{ruby("3.4")},gc.disabled=true"]
      done = compare("bench.rb", *variants, *FEW, "--primary", "minor_pauses")

      assert_operator done.comparison("minor_pauses")["baseline_value"], :>, 0
      assert_equal [0, 0], %w[minor_pauses major_pauses].map { |name| done.comparison(name)["variant_value"] }
    end

    def test_side_exits_and_the_ratio_in_the_jit_can_be_gated_and_timed_trials_have_no_statistics
      write("bench.rb", <<~RUBY)
        START = ENV["BIG"] ? 2**62 - 1 : 1
        def add(number) = number + 1
        run_benchmark { 1000.times { add(START) } }
      RUBY
      yjit = "jit=yjit,ruby=#{ruby("3.4")}"
      gate = %w[--primary jit_side_exits --primary jit_ratio --fail-on worse]
      done = compare("bench.rb", yjit, "#{yjit},env.BIG=1", *FEW, *gate, status: 1)

      exits = done.comparison("jit_side_exits")
      assert_equal "worse", exits["verdict"]
      assert_in_delta 1000, exits["difference"], 10
      assert_operator done.comparison("jit_ratio")["ratio"], :<, 0.95
      assert_operator done.comparison("jit_code_size")["baseline_value"], :>, 100
      refute stored.rounds.first.trials.first.counters.key?("jit.side_exit_count")
    end

    def test_the_manuals_gate_on_the_jits_counters_runs
      write("bench.rb", "run_benchmark { 1000.times { |number| number + 1 } }")
      words = Manual.step("railgauge compare bench.rb ruby=3.3,jit=yjit").arguments
      words = words.map { |word| word.sub(/(?<=ruby=)[\d.]+/) { |version| ruby(version) } }
      done = start(*words, *FEW, "--format", "json")
      eventually("the command's end") { done.status }

      assert_equal %w[jit_side_exits jit_ratio], done.json["comparisons"].first(2).map { |one| one["metric"] }
    end

    def test_a_metric_that_a_ruby_or_the_machine_cannot_give_is_refused_by_name
      write("bench.rb", "run_benchmark { 1 }")
      old = "ruby=#{ruby("2.6")}"
      cases = {
        "allocated_bytes" => old, "gc_time" => old, "jit_code_size" => "default",
        "jit_ratio" => "jit=zjit,ruby=#{ruby("4.0")}"
      }
      cases["instructions"] = "default" unless System::Platform.current.counts_instructions?
      cases.each do |metric, variant|
        done = railgauge("compare", "bench.rb", variant, "#{variant},env.A=1".delete_prefix("default,"), *FEW,
          "--primary", metric, "--out", metric, status: 2)
        assert_match(/#{metric} cannot be read under variant .*: it needs/, done.err)
      end
    end

    def test_each_count_of_ractors_runs_the_block_that_often_with_its_arguments
      write("bench.rb", <<~RUBY)
        run_benchmark(5, ractor_args: [[]]) do |count, list|
          raise "the list was used before" unless (list << 1).one?

          [count, Ractor.current == Ractor.main, ENV["WHO"]]
        end
      RUBY
      write("railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads: {one: {script: bench.rb, ractors: [0, 2], iterations: 20, warmup: 2}}
        variants: {a: {ruby: #{ruby("4.0")}, env: {WHO: a}}, b: {ruby: #{ruby("3.4")}, env: {WHO: b}}}
      YAML
      report = railgauge("run", "--format", "json").json

      samples = report["differences"].to_h { |one| [one["workload"], one["sample"].gsub(/\s/, "")] }
      assert_equal ["one (0 Ractors)", "one (2 Ractors)"], samples.keys
      with_bytes = report["comparisons"].select { |one| one["metric"] == "allocated_bytes" }
      assert_equal ["one (0 Ractors)"], with_bytes.map { |one| one["workload"] }
      assert_equal [2, 4], samples.values.map { |sample| sample.scan(/"[ab]"/).size }
    end

    def test_the_set_up_names_each_mallocs_version
      write("bench.rb", "run_benchmark { 1 }")
      done = compare("bench.rb", "default", "malloc=jemalloc", "malloc=tcmalloc", "malloc=mimalloc", *FEW)

      system, *others = done.setups.map { |setup| setup["malloc_version"] }
      assert_match(/\Aglibc 2\.\d+\z/, system)
      assert_equal system, done.json.dig("host", "libc")
      others.each { |version| assert_match(/\A\d+\.\d+/, version) }
    end

    def test_explain_names_the_c_functions_in_which_two_rubies_differ
      need("perf", System::Executable.find("perf"))
      write("bench.rb", <<~RUBY)
        TEXT = "a" * 100_000
        run_benchmark { (RUBY_VERSION < "3.4") ? TEXT.sum : TEXT.swapcase(:ascii).sum }
      RUBY
      rubies = %w[3.3 3.4].map { |version| "ruby=#{ruby(version)}" }
      words = Manual.step("railgauge explain railgauge-runs/hashes").arguments
      railgauge("compare", "bench.rb", *rubies, *%w[--exactly 2 --iterations 300 --warmup 5 --out], words.last)
      explained = railgauge(*words, "--rounds", "8", "--format", "json", env: {"HOME" => notes, **cache_env}).json

      mapping = explained["functions"].find { |function| function["name"].match?(/swapcase|case_map|casemap/) }
      assert_operator mapping["variant"], :>, 10 * mapping["baseline"]
      assert_includes File.read("#{scratch}/#{words.last}/explain.html"), "C functions, by their own CPU time"
      assert_empty Dir.children(notes)
    end

    private

    def cache_env = {"XDG_CACHE_HOME" => File.dirname(System::Cache.path)}
  end
end
