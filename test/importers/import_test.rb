# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ImportTest < Test
    include InProcess

    TWO = Dir.glob("#{IMPORTS}/rrb/v3_two_cohorts/rails*").freeze

    def test_cohorts_become_variants_with_an_unpaired_interval
      report = import(*TWO, "--by", "env-RUBY_COMPACT")
      found = report["comparisons"].first
      assert_equal ["NO", "YES", "throughput", true], found.values_at("baseline", "variant", "metric", "primary")

      process_output = JSON.parse(File.read("#{IMPORTS}/rrb/v3_two_cohorts/expected_process_output.json"))
      throughputs = process_output["throughput_by_cohort"].values_at("ruby-2.6.0,NO", "ruby-2.6.0,YES")
      low, high = Stats::Welch.log_ratio(*throughputs).interval(0.95)
      assert_in_delta Math.exp(low), found["low"], 1e-9
      assert_in_delta Math.exp(high), found["high"], 1e-9
      assert_equal [true, ["unpaired"]], [report["complete"], codes(report)]
      assert_equal report, valid(call("report", "imported-1", "--format", "json").out)
    end

    def test_runs_that_differ_within_a_cohort_and_copies_are_pointed_out
      report = import(*TWO, TWO.first)
      assert_equal [%w[duplicate_file mixed_cohort], 12], [codes(report), report["workloads"].first["rounds"]]
    end

    def test_every_version_of_rails_ruby_bench_is_read
      names = %w[
        v2_2017 unversioned_cumulative bad_unversioned_no_environment bad_unversioned_without_warmup_key startup_only
      ]
      descriptions = names.map { |name| import(*Dir.glob("#{IMPORTS}/rrb/#{name}/rails*"))["descriptions"].first }
      metrics = descriptions.map { |description| description["metric"] }
      assert_equal %w[throughput throughput throughput throughput startup], metrics
      assert_in_delta 100 / 3.89091197, descriptions[2]["mean"], 1e-9

      write("closing.json", JSON.generate(settings: {worker_iterations: 2}, requests: {times: [[1.0, 2.0, 2.001]]}))
      assert_equal 1.0, import("closing.json")["descriptions"].first["mean"]
    end

    def test_hyperfine_gives_a_run_for_each_time
      commands = first_comparison("#{IMPORTS}/hyperfine_two_commands.json")
      assert_equal ["ruby -e 1", 10, "worse"], commands.values_at("variant", "rounds", "verdict")
      scan = first_comparison("#{IMPORTS}/hyperfine_parameter_scan.json", "--by", "n")
      assert_equal %w[1000 100000], scan.values_at("baseline", "variant")
    end

    def test_a_single_process_is_described_but_gets_no_verdict
      %w[ruby_bench benchmark_ips hyperfine_single_run].each do |name|
        report = import("#{IMPORTS}/#{name}.json")
        outcomes = report["comparisons"].map { |comparison| comparison.values_at("verdict", "low") }
        assert_empty outcomes - [["inconclusive", nil]]
        assert_includes codes(report), "single_process"
        refute_empty report["descriptions"]
      end
    end

    def test_folders_of_processes_are_compared_report_by_report
      files = {"old" => [100, 101, 102], "new" => [200, 202, 204]}.flat_map do |folder, rates|
        rates.map { |ips| write("#{folder}/#{ips}.json", JSON.generate([{name: "join", ips:}])) }
      end
      relative = files.map { |file| file.delete_prefix("#{scratch}/") }
      found = first_comparison(*relative, "--by", "folder", "--baseline", "old")
      assert_equal %w[join new better], found.values_at("workload", "variant", "verdict")
      assert_equal 0.5, found["ratio"].round(6)
    end

    def test_counts_may_differ
      write("runs.csv", "2.9,1\n2.9,1.1\n2.9,1.2\n2.10,3\n2.10,3.1\n")
      found = first_comparison("runs.csv", "--metric", "fps", "--better", "higher")
      assert_equal ["2.9", 2, "better"], found.values_at("baseline", "rounds", "verdict")
    end

    def test_run_folders_are_compared_variant_by_variant
      store(Runs.noisy, "before")
      store(Runs.noisy({"plain" => {"time" => 2}, "yjit" => {"time" => 1.6}}, seed: 2), "patched")
      report = import("before", "patched")
      primary = report["comparisons"].select { |comparison| comparison["primary"] }
      found = primary.map { |comparison| [*comparison.values_at("baseline", "variant"), comparison["ratio"].round(1)] }
      assert_equal [["before: plain", "patched: plain", 2.0], ["before: yjit", "patched: yjit", 2.0]], found
      assert_includes codes(report), "separate_runs"
    end

    def test_json_as_people_save_it_gives_the_same_result
      text = File.read("#{IMPORTS}/hyperfine_two_commands.json")
      marked = "\uFEFF#{text}"
      results = [text, marked, marked.encode("UTF-16LE"), text.gsub("\n", "\r\n")].map do |bytes|
        comparisons = import(write("SAVED.TXT", bytes))["comparisons"]
        comparisons.map { |comparison| comparison.except("workload") }
      end
      assert_equal 1, results.uniq.size
    end

    def test_a_bad_file_is_named_and_nothing_is_imported
      {
        "" => /: .*is empty/,
        '{"results": [{"command": "x", "times": [1' => /: .*cut short/,
        "```json\r\n{\"results\": []}\r\n```\r\n" => /: .*not valid JSON\n.*Markdown fence/,
        '{"name": "a package"}' => /: .*not the result of a tool/,
        "\x89PNG\0\0".b => /:1: .*not UTF-8 text/,
        "Dear reader,\nhello" => /: .*no row of a variant/,
        File.read("#{IMPORTS}/hyperfine_failing_command.json") => /: .*failed with exit code 3/,
        '{"results": [{"command": "x"}]}' => /: .*not a list of seconds/
      }.each do |text, cause|
        write("bad.json", text)
        assert_match(/\Abad.json#{cause}/, call("import", "bad.json", "--out", "out", status: 2).err)
        call("import", "#{IMPORTS}/hyperfine_two_commands.json", "bad.json", "--out", "out", status: 2)
        refute File.exist?("#{scratch}/out")
      end
      assert_match(/holds a run already/, call("import", *TWO, "--out", store(Runs.noisy), status: 2).err)
    end

    def test_a_mangled_file_is_read_or_refused_but_never_a_bug
      random = Random.new(5)
      samples = [TWO.first, *Dir.glob("#{IMPORTS}/*.json")].map { |file| File.read(file) }
      outcomes = Array.new(300) do
        file = write("mangled.json", mangle(samples.sample(random:), random))
        Reports::Json.new(Analysis::Findings.of(imported_run(file))).to_s.class
      rescue InputError
        InputError
      end
      assert_equal [InputError, String], outcomes.uniq.sort_by(&:name)
    end

    def test_what_a_tool_tells_of_its_ruby_is_the_setup
      write("new.json", JSON.generate(raw_data: {a: {fib: {bench: [1], RUBY_DESCRIPTION: "ruby 3.4"}}, b: {fib: [2]}}))
      assert_equal({"a" => {"ruby" => "ruby 3.4"}}, imported_run("#{scratch}/new.json").pilots.first.setups)
      assert_equal "2.6.0", imported_run(*TWO).pilots.first.setup_of("2.6.0").ruby_version
    end

    def test_a_whole_number_may_have_a_point
      write("bytes.json", JSON.generate(raw_data: {a: {fib: {bench: [1], rss: 2048.0}}}))
      assert_equal({"time" => 1.0, "rss" => 2048.0}, first_readings("#{scratch}/bytes.json"))

      write("totals.json", JSON.generate(settings: {worker_iterations: 10.0}, requests: {times: [2.0]}))
      assert_equal({"throughput" => 5.0}, first_readings("#{scratch}/totals.json"))
    end

    def test_json_under_a_comment_is_still_json
      file = write("noted.json", "// Monday, 3 runs\n#{JSON.generate([{name: "a", ips: 4}])}")
      assert_equal({"time" => 0.25}, first_readings(file))
    end

    def test_a_file_in_a_folder_may_have_any_name
      write("résultats/ü.csv", "a,1\n")
      write("résultats/\xE9.csv", "a,2\n")
      write("résultats/\xE9.txt", "notes")
      variants = import("résultats", "--by", "file")["descriptions"].map { |description| description["variant"] }
      assert_equal ["résultats/ü.csv", "résultats/\uFFFD.csv"], variants
    end

    def test_a_run_folder_keeps_its_setups
      setup = {
        "ruby" => "ruby 3.4.1", "ruby_version" => "3.4.1", "jit" => "yjit", "rails_env" => "production",
        "server" => {"name" => "puma", "version" => "6.4.2", "threads" => 3, "workers" => 0},
        "malloc" => "system", "gc" => {"disabled" => true}, "gems" => {"rack" => "3.1.0"}, "revision" => "5e5e"
      }
      run = Runs.noisy
      store(run.with(pilots: run.pilots.map { |pilot| pilot.with(setups: {"yjit" => setup}) }), "before")
      setups = imported_run("#{scratch}/before").pilots.first.setups
      assert_equal JSON.generate("before: yjit" => setup), JSON.generate(setups)
    end

    def test_a_file_over_its_limit_is_refused
      File.truncate(write("huge.json", "{"), Importers::InputFile::MAX_BYTES + 1)
      assert_match(/larger than 256 MB/, call("import", "huge.json", "--out", "out", status: 2).err)
      write("huge.csv", "a" * (Importers::Csv::Sheet::MAX_BYTES + 1))
      assert_match(/may have 16 MB/, call("import", "huge.csv", "--out", "out", status: 2).err)
    end

    private

    def first_comparison(*arguments) = import(*arguments)["comparisons"].first

    def imported_run(*paths) = Importers::Import.new(paths).run(name: "x")

    def first_readings(path) = imported_run(path).rounds.first.trials.first.readings

    # Puts a value of another type in the place of one string, number or list.
    def mangle(text, random)
      tokens = text.enum_for(:scan, /"[^"\n]*"|[\d.]+|\[[^\[\]]*\]/).map { Regexp.last_match }
      token = tokens.sample(random:)
      replacement = ["null", "[]", "{}", '""', "0", "-1", "1e999", "true", "[[]]"].sample(random:)
      token.pre_match + replacement + token.post_match
    end

    def codes(report) = report["caveats"].map { |caveat| caveat["code"] }
  end
end
