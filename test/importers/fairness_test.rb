# frozen_string_literal: true

require "test_helper"

module Railgauge
  # What an import takes as the baseline, what it pools, and which of its doubts bear on the verdict.
  class ImportFairnessTest < Test
    include InProcess

    STEADY = [1.0, 1.01, 0.99, 1.02, 0.98].freeze

    def test_times_that_are_mostly_zero_are_refused
      hyperfine("fast.json", {command: "ls", times: STEADY}, {command: "true", times: [0, 0, 0.0002, 0, 0.0001]})
      write("coarse.csv", "a,0.01\na,0.00\na,0.00\nb,1\nb,2\n")
      write("bench.json", JSON.generate(raw_data: {a: {fib: {bench: [0, 0]}}}))
      {"fast.json" => "3 of the 5", "coarse.csv" => "2 of the 3", "bench.json" => "1 of the 1"}.each do |file, count|
        assert_match(/\A#{file}: #{count} readings .* came to 0/, call("import", file, "--out", "out", status: 2).err)
      end
      assert_equal "queries", run_of("coarse.csv", metric: "queries").experiment.workloads.first.primary.first
    end

    def test_a_few_zeros_keep_the_verdict_and_qualify_its_size
      hyperfine("a.json", {command: "ls", times: [1, 3, 2, 4, 2]}, {command: "true", times: [0, 0.1, 0.1, 0, 0.1]})
      findings = Analysis::Findings.of(run_of("a.json"))
      assert_equal ["better", 0.0], findings.comparisons.first.to_h.values_at(:verdict, :low)
      assert_match(/\A2 of the 5 readings of `true`/, caveat(findings.run, "zero_readings").clause)
    end

    def test_no_saving_is_above_100_percent
      random = Random.new(3)
      200.times do
        least = [0, 0, -2].sample(random:)
        series = %w[plain lean].to_h { |name| [name, Array.new(5) { random.rand(least..3) * random.rand(2).to_f }] }
        run = Runs.of(series, metric: %w[time gc_time queries].sample(random:))
        comparison = Analysis::Comparisons.new(run, "forum").all.first
        assert_empty [comparison.ratio, comparison.low, comparison.high].compact.select(&:negative?), series.inspect
      end
    end

    def test_the_first_to_appear_is_the_baseline
      write("runs.csv", "before,1\nafter,2\n")
      hyperfine("commands.json", {command: "sort", times: STEADY}, {command: "awk", times: STEADY})
      write("ips.json", JSON.generate([{name: "plus", ips: 1}, {name: "join", ips: 2}]))
      write("rubies.json", JSON.generate(raw_data: {master: {fib: [1]}, branch: {fib: [2]}}))
      baselines = %w[runs.csv commands.json ips.json rubies.json].map { |file| baseline_of(file) }
      assert_equal %w[before sort plus master], baselines

      %w[stock patched].each { |folder| store(Runs.noisy, folder) }
      assert_equal "stock: plain", baseline_of("stock", "patched")
    end

    def test_files_in_the_order_of_the_alphabet_put_the_earlier_first
      [%w[after before], %w[new old], %w[2.10 2.9]].each_with_index do |names, index|
        files = names.map { |name| "#{index}/#{name}.csv" }
        names.zip(files) { |name, file| write(file, "#{name},1\n") }
        assert_equal [names.last] * 2, [baseline_of(*files), baseline_of(index.to_s)]
      end
    end

    def test_each_count_of_ractors_is_a_workload
      times = {bench: [1, 1, 4, 4], bench_by_ractors: {"0" => [1, 1], "2" => [4, 4]}}
      one_process = times.merge(rss: 900)
      a_process_each = times.merge(results_by_ractors: {"0" => {rss: 100}, "2" => {rss: 300}})
      write("out.json", JSON.generate(raw_data: {old: {fib: one_process}, new: {fib: a_process_each}}))

      readings = run_of("out.json").rounds.to_h { |round| [round.workload, round.trials.map(&:readings)] }
      assert_equal [{"time" => 1.0}, {"time" => 1.0, "rss" => 100.0}], readings.fetch("fib (0 Ractors)")
      assert_equal [{"time" => 4.0}, {"time" => 4.0, "rss" => 300.0}], readings.fetch("fib (2 Ractors)")
    end

    def test_the_other_parameters_and_commands_of_a_scan_are_kept_apart
      results = %w[3.3 3.4].product(%w[10 99], %w[a b]).map do |ruby, size, script|
        {command: "#{ruby} #{script} #{size}", parameters: {ruby:, size:}, times: STEADY}
      end
      hyperfine("scan.json", *results)
      run = run_of("scan.json", by: "ruby")
      assert_equal %w[command=1,size=10 command=2,size=10 command=1,size=99 command=2,size=99],
        run.experiment.workloads.map(&:name)
      assert_equal %w[unpaired], run.plan.caveats.map(&:code)
    end

    def test_a_pooled_setting_undermines_only_if_its_mix_could_explain_the_change
      assert pooled_sizes(small_runs: 6, factor: 1).undermines
      refute pooled_sizes(small_runs: 2, factor: 1).undermines
      refute pooled_sizes(small_runs: 3, factor: 0.1).undermines
    end

    def test_an_ordinary_import_has_no_doubt_that_bears_on_its_verdict
      write("runs.csv", "run,variant,value,note\n1,a,1,\n2,a,1.1,slow\n1,b,2,\n2,b,2.1,\n")
      ["#{IMPORTS}/hyperfine_two_commands.json", "runs.csv"].each do |file|
        caveats = run_of(file).plan.caveats
        assert_equal [["unpaired", false, nil]], caveats.map { |one| [one.code, one.undermines, one.clause] }
      end
    end

    def test_run_folders_of_other_work_get_no_verdict_and_those_of_other_files_keep_it
      run = Runs.noisy
      workloads = run.experiment.workloads.map { |workload| workload.with(paths: ["/other"]) }
      store(run, "first")
      store(run.with(plan: run.plan.with(experiment: run.experiment.with(workloads:))), "paths")
      store(run.with(plan: run.plan.with(fingerprints: {"the app of forum" => "2"})), "tree")

      caveats = run_of("first", "paths", "tree").plan.caveats.select(&:clause)
      expected = {"paths: plain" => true, "paths: yjit" => true, "tree: plain" => false, "tree: yjit" => false}
      assert_equal expected, caveats.to_h { |one| [one.variant, one.undermines] }
    end

    def test_a_run_folder_keeps_the_doubts_about_its_own_readings_and_work
      doubt = Caveat.new(code: "warmup_unsettled", message: "M", variant: "yjit", undermines: true, clause: "it rose")
      difference = Difference.new(workload: "forum", variant: "yjit", action: "GET /", kind: "body", sample: "- 1\n+ 2")
      store(checked_run, "first")
      store(checked_run(caveats: [doubt, doubt.with(code: "change_not_run")], differences: [difference]), "second")

      run = run_of("first", "second")
      undermining = run.plan.caveats.select(&:undermines).map { |one| [one.code, one.variant] }
      assert_equal [["warmup_unsettled", "second: yjit"], ["work_differed", "second: yjit"]], undermining
      assert_includes caveat(run, "work_differed").message, "- 1 + 2"
    end

    private

    def hyperfine(file, *results) = write(file, JSON.generate(results:))

    def run_of(*paths, **options) = Dir.chdir(scratch) { Importers::Import.new(paths, **options).run(name: "x") }

    def baseline_of(*paths) = run_of(*paths).experiment.baseline.name

    def caveat(run, code) = run.plan.caveats.find { |one| one.code == code }

    def checked_run(**fields)
      run = Runs.noisy
      run.with(pilots: run.pilots.map { |pilot| pilot.with(work_checked: true, **fields) })
    end

    # Of 8 runs each, `a` has 2 of the small size, which takes half the time.
    def pooled_sizes(small_runs:, factor:)
      rows = {"a" => [2, 1], "b" => [small_runs, factor]}.flat_map do |variant, (small, scale)|
        Array.new(8) { |index| (index < small) ? "#{variant},small,#{scale}" : "#{variant},large,#{2 * scale}" }
      end
      write("sizes.csv", ["variant,size,value", *rows].join("\n"))
      caveat(run_of("sizes.csv"), "mixed_cohort")
    end
  end
end
