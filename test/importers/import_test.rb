# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ImportTest < Test
    include InProcess

    TWO = Dir.glob("#{IMPORTS}/rrb/v3_two_cohorts/rails*").freeze

    def test_cohorts_become_variants_with_an_unpaired_interval
      report = import(*TWO, "--by", "env-RUBY_COMPACT")
      figures = JSON.parse(File.read("#{IMPORTS}/rrb/v3_two_cohorts/expected_process_output.json"))["throughput_by_cohort"].values_at("ruby-2.6.0,NO", "ruby-2.6.0,YES")
      found = report["comparisons"].first
      assert_equal ["NO", "YES", "throughput", true], found.values_at("baseline", "variant", "metric", "primary")
      Stats::Welch.log_ratio(*figures).interval(0.95).zip(found.values_at("low", "high")) { |expected, actual| assert_in_delta Math.exp(expected), actual, 1e-9 }
      assert_equal [true, ["unpaired"]], [report["complete"], codes(report)]
      assert_equal report, valid(call("report", "imported-1", "--format", "json").out)
    end

    def test_runs_that_differ_within_a_cohort_and_copies_are_pointed_out
      report = import(*TWO, TWO.first)
      assert_equal [%w[duplicate_file mixed_cohort], 12], [codes(report), report["workloads"].first["rounds"]]
    end

    def test_every_version_of_rails_ruby_bench_is_read
      means = %w[v2_2017 unversioned_cumulative bad_unversioned_no_environment bad_unversioned_without_warmup_key startup_only].map do |name|
        import(*Dir.glob("#{IMPORTS}/rrb/#{name}/rails*"))["descriptions"].first.values_at("metric", "mean")
      end
      assert_equal %w[throughput throughput throughput throughput startup], means.map(&:first)
      assert_in_delta 100 / 3.89091197, means[2].last, 1e-9
      write("closing.json", JSON.generate(settings: {worker_iterations: 2}, requests: {times: [[1.0, 2.0, 2.001]]}))
      assert_equal 1.0, import("closing.json")["descriptions"].first["mean"]
    end

    def test_hyperfine_gives_a_run_for_each_time
      assert_equal ["ruby -e 1", 10, "worse"], import("#{IMPORTS}/hyperfine_two_commands.json")["comparisons"].first.values_at("variant", "rounds", "verdict")
      assert_equal %w[1000 100000], import("#{IMPORTS}/hyperfine_parameter_scan.json", "--by", "n")["comparisons"].first.values_at("baseline", "variant")
    end

    def test_a_single_process_is_described_but_gets_no_verdict
      %w[ruby_bench benchmark_ips hyperfine_single_run].each do |name|
        report = import("#{IMPORTS}/#{name}.json")
        assert_empty(report["comparisons"].reject { |each| each.values_at("verdict", "low") == ["inconclusive", nil] })
        assert_includes codes(report), "single_process"
        refute_empty report["descriptions"]
      end
    end

    def test_folders_of_processes_are_compared_report_by_report
      files = {"old" => [100, 101, 102], "new" => [200, 202, 204]}.flat_map { |folder, rates| rates.map { |ips| write("#{folder}/#{ips}.json", JSON.generate([{name: "join", ips:}])) } }
      found = import(*files.map { |file| file.delete_prefix("#{scratch}/") }, "--by", "folder", "--baseline", "old")["comparisons"].first
      assert_equal ["join", "new", 0.5, "better"], [*found.values_at("workload", "variant"), found["ratio"].round(6), found["verdict"]]
    end

    def test_the_baseline_is_first_in_natural_order_and_counts_may_differ
      write("runs.csv", "2.10,3\n2.10,3.1\n2.9,1\n2.9,1.1\n2.9,1.2\n")
      assert_equal ["2.9", 2, "better"], import("runs.csv", "--metric", "fps", "--better", "higher")["comparisons"].first.values_at("baseline", "rounds", "verdict")
    end

    def test_run_folders_are_compared_variant_by_variant
      store(Runs.noisy, "before")
      store(Runs.noisy({"plain" => {"time" => 2}, "yjit" => {"time" => 1.6}}, seed: 2), "patched")
      report = import("before", "patched")
      found = report["comparisons"].select { |each| each["primary"] }.map { |each| [*each.values_at("baseline", "variant"), each["ratio"].round(1)] }
      assert_equal [["before: plain", "patched: plain", 2.0], ["before: yjit", "patched: yjit", 2.0]], found
      assert_includes codes(report), "separate_runs"
    end

    def test_json_as_people_save_it_gives_the_same_result
      text = File.read("#{IMPORTS}/hyperfine_two_commands.json")
      results = [text, "\uFEFF#{text}", "\uFEFF#{text}".encode("UTF-16LE"), text.gsub("\n", "\r\n")].map { |bytes| import(write("SAVED.TXT", bytes))["comparisons"].map { |each| each.except("workload") } }
      assert_equal 1, results.uniq.size
    end

    def test_a_bad_file_is_named_and_nothing_is_imported
      {
        "" => /is empty/, '{"results": [{"command": "x", "times": [1' => /cut short/, '{"name": "a package"}' => /not the result of a tool/, "\x89PNG\0\0".b => /not text/,
        "Dear reader,\nhello" => /no row of a variant/, File.read("#{IMPORTS}/hyperfine_failing_command.json") => /failed with exit code 3/, '{"results": [{"command": "x"}]}' => /not a list of seconds/
      }.each do |text, cause|
        write("bad.json", text)
        assert_match(/\Abad.json: .*#{cause}/, call("import", "bad.json", "--out", "out", status: 2).err)
        call("import", "#{IMPORTS}/hyperfine_two_commands.json", "bad.json", "--out", "out", status: 2)
        refute File.exist?("#{scratch}/out")
      end
      assert_match(/holds a run already/, call("import", *TWO, "--out", store(Runs.noisy), status: 2).err)
    end

    def test_a_mangled_file_is_read_or_refused_but_never_a_bug
      random = Random.new(5)
      samples = [TWO.first, *Dir.glob("#{IMPORTS}/*.json")].map { |file| File.read(file) }
      outcomes = Array.new(300) do
        text = samples.sample(random:)
        token = text.enum_for(:scan, /"[^"\n]*"|[\d.]+|\[[^\[\]]*\]/).map { Regexp.last_match }.sample(random:)
        file = write("mangled.json", token.pre_match + ["null", "[]", "{}", '""', "0", "-1", "1e999", "true", "[[]]"].sample(random:) + token.post_match)
        Reports::Json.new(Analysis::Findings.of(Importers::Import.new([file]).run(name: "x"))).to_s.class
      rescue InputError
        InputError
      end
      assert_equal [InputError, String], outcomes.uniq.sort_by(&:name)
    end

    private

    def codes(report) = report["caveats"].map { |caveat| caveat["code"] }
  end
end
