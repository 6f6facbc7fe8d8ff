# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RunFolderTest < Test
    def test_a_run_reads_back_as_it_was_written
      run = Runs.noisy(workloads: ["forum", "Forum", "é [x]*"])
      run = run.with(voids: [Void.new(workload: "forum", number: 1, variant: "yjit", cause: "got 500")])
      found = saved(run).read
      assert_equal run.plan, found.plan
      %i[pilots rounds voids].each do |part|
        assert_equal run.public_send(part).tally, found.public_send(part).tally
      end
    end

    def test_every_file_names_its_format_and_git_ignores_them
      files = Dir.glob("#{saved.path}/**/*.json")
      assert_equal [1] * 7, files.map { |file| JSON.parse(File.read(file))["format"] }
      assert_equal "*\n", File.read("#{scratch}/run/.gitignore")
    end

    def test_a_real_run_of_format_1_opens_whole
      findings = Analysis::Findings.of(Store::RunFolder.new(File.join(FIXTURES, "runs/format-1")).read)
      assert findings.complete
      assert_equal "better", findings.comparisons.first.verdict
      assert_equal %w[off yjit], findings.run.pilots.first.setups.values.map { |setup| setup["jit"] }
      assert_equal [40], findings.run.rounds.flat_map(&:trials).map { |trial| trial.durations.size }.uniq
    end

    def test_a_real_run_of_format_1_keeps_its_memory_samples_voids_and_failure
      run = Store::RunFolder.new(File.join(FIXTURES, "runs/format-1-mixed")).read
      samples = run.rounds_of("fill").flat_map(&:trials).flat_map(&:memory_samples)
      assert_operator samples.map(&:pss).min, :>, 1_000_000
      assert_equal [42], run.rounds_of("flaky").flat_map(&:trials).map { |trial| trial.readings["rows"] }.uniq
      assert_equal 3, run.voids_of("flaky").size
      assert_match(/stopped after 3 void attempts/, run.failure_of("flaky").cause)
    end

    def test_a_real_run_of_format_1_is_still_the_same_experiment_so_it_can_resume
      plan = Store::RunFolder.new(File.join(FIXTURES, "runs/format-1")).read.plan
      written = JSON.parse(File.read(File.join(FIXTURES, "runs/format-1/plan.json")))["experiment"]
      dumped = Store::Records.dump(plan.experiment)
      assert_empty dumped["variants"].flat_map(&:keys) & Store::Records::SPARSE.fetch(Variant).map(&:to_s)
      assert_equal written["workloads"].first.keys, dumped["workloads"].first.keys
    end

    def test_a_damaged_file_is_named
      folder = saved
      whole = File.read(round = "#{folder.path}/workloads/forum/round-002.json")
      not_records = ["", "[]", "null", whole[0, 80], "\xff\xfe"]
      wrong_records = [
        whole.sub('"trials"', '"other"'),
        whole.sub(/"time":[\d.]+/, '"time":"x"'),
        whole.sub('"number":2', '"number":null')
      ]
      (not_records + wrong_records).each do |text|
        File.binwrite(round, text)
        assert_equal round, assert_raises(InputError, text) { folder.read }.at.file
      end
    end

    def test_a_plan_without_a_margin_or_a_name_is_damaged
      folder = saved
      whole = File.read(plan = "#{folder.path}/plan.json")
      [whole.sub(/"margin":[\d.]+/, '"margin":"n/a"'), whole.sub(/"name":"\w+"/, '"name":null')].each do |text|
        File.binwrite(plan, text)
        assert_equal plan, assert_raises(InputError, text) { folder.read }.at.file
      end
    end

    def test_a_later_format_is_refused
      folder = saved
      write("run/plan.json", File.read("#{folder.path}/plan.json").sub('"format":1', '"format":2'))
      assert_match(/format 2/, assert_raises(InputError) { folder.read }.message)
    end

    def test_a_copy_of_a_round_counts_once
      folder = saved
      forum = "#{folder.path}/workloads/forum"
      FileUtils.cp("#{forum}/round-001.json", "#{forum}/round-001 copy.json")
      assert_equal 5, folder.read.rounds.size
    end

    def test_a_folder_of_other_files_is_left_alone
      %w[one/notes.txt two/.gitignore].each do |path|
        file = write(path, "mine")
        assert_raises(InputError) { Store::RunFolder.new(File.dirname(file)).claim { flunk } }
        assert_raises(InputError) { Store::RunFolder.new(file).claim { flunk } }
        assert_equal "mine", File.read(file)
      end
    end

    def test_only_one_process_writes_to_a_folder
      folder = saved
      error = folder.claim { assert_raises(InputError) { folder.claim { flunk } } }
      assert_match(/another Railgauge/, error.message)
      assert_equal :run_locked, error.code
    end

    private

    def saved(run = Runs.noisy)
      Store::RunFolder.new(File.join(scratch, "run")).tap do |folder|
        folder.start(run.plan)
        run.pilots.each { |pilot| folder.add_pilot(pilot) }
        run.rounds.each { |round| folder.add_round(round) }
        run.voids.each { |void| folder.add_void(void, 1) }
      end
    end
  end
end
