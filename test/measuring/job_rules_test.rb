# frozen_string_literal: true

require "test_helper"

module Railgauge
  class JobRulesTest < Test
    Jobs = Measuring::Jobs
    Slot = Struct.new(:name, :workload, :resources)
    Ports = Struct.new(:ports)

    def test_the_spool_gives_each_whole_line_once_however_it_is_written
      random = Random.new(1)
      lines = Array.new(200) { |index| "#{index % 3}\tJöb#{index}\tsidekiq\t#{"QUJD" * random.rand(3)}\n".b }
      spool = Jobs::Spool.new(File.join(scratch, "jobs"))
      unwritten = lines.join
      jobs = []
      until unwritten.empty?
        File.binwrite(spool.path, unwritten.slice!(0, random.rand(1..60)), mode: "ab")
        jobs += spool.take
      end

      assert_equal Array.new(200) { |index| "Jöb#{index}" }, jobs.map(&:name)
      assert_equal lines.map { |line| line.end_with?("\t\n") }, jobs.map(&:later)
      assert_equal lines, jobs.map { |job| File.binread(spool.path)[job.offset..].lines.first }
    ensure
      spool.close
    end

    def test_a_workload_that_reaches_beyond_its_trials_runs_jobs_only_when_asked
      [{shared_database: true}, {allow: ["all"]}, {allow: ["search.example:9200"]}].each do |settings|
        assert_match(/Write `jobs: run`/, objection("sidekiq", **settings))
        assert_nil objection("sidekiq", jobs: "run", **settings)
        assert_nil objection("threads", **settings)
      end
      assert_nil objection("sidekiq", allow: [scratch, "db.example:5432"])
    end

    def test_a_job_that_a_real_worker_could_take_is_never_run
      {"sidekiq" => {shared_cache: true}, "table" => {shared_database: true}, "other" => {allow: ["all"]}}
        .each { |queue, settings| assert_match(/could run twice/, objection(queue, jobs: "run", **settings)) }
      assert_nil objection("other")
    end

    def test_jobs_that_are_not_safe_are_named_together
      policy = policy_for(allow: ["all"])
      %w[Bill Mail Bill].each { |name| refute policy.admit?(job(name), slot("a", allow: ["all"])) }
      assert_equal ["Bill and Mail were not run"], policy.take_caveats.map(&:clause)
      assert_equal JobPlan.new(run: true, seen: true, left_out: %w[Bill Mail]), plan_of(policy)
    end

    def test_enqueue_only_counts_and_says_nothing
      policy = policy_for(jobs: "enqueue")
      refute policy.admit?(job("Bill"), slot("a"))
      assert_equal [%w[jobs], []], [plan_of(policy).metrics, policy.take_caveats]
    end

    def test_a_failure_waits_for_a_baseline_that_plays_later
      policy = policy_for
      admitted = policy.until_settled do
        %w[b a].map do |variant|
          policy.admit?(job("Bill"), slot(variant)) && policy.failed(failure(variant), worker_lost: false)
          policy.admit?(job("Mail"), slot(variant))
        end
      end
      assert_equal [[true, true], %w[Bill]], [admitted, plan_of(policy).left_out]
      assert_equal ["On shop, Bill was only counted, in all variants, because under variant a it fails."],
        policy.take_caveats.map(&:message)
    end

    def test_a_failed_job_is_named_in_place_of_the_wrong_response_that_follows
      policy = policy_for
      raised = assert_raises(TrialFailure) do
        policy.until_settled do
          policy.failed(failure("b"), worker_lost: false)
          raise trial_failure("b", "404")
        end
      end
      assert_equal "Bill fails", raised.message
    end

    def test_a_pilot_that_fails_once_by_bad_luck_keeps_its_jobs
      policy = policy_for
      luck = [false]
      policy.piloting do
        policy.admit?(job("Bill"), slot("a"))
        (luck.pop == false) ? raise(trial_failure("a", "500")) : pilot
      end
      assert_equal [true, []], [policy.worker?, policy.take_caveats]
    end

    def test_a_variant_whose_responses_are_wrong_only_with_its_jobs_gets_no_verdict
      policy = policy_for
      policy.piloting { policy.admit?(job("Bill"), slot("b")) ? raise(trial_failure("b", "404")) : pilot }
      assert_equal [false, [true]], [policy.worker?, policy.take_caveats.map(&:undermines)]
    end

    def test_a_scenario_that_fails_in_all_variants_with_their_jobs_keeps_its_verdict
      [trial_failure("b", "404"), Traffic::ScenarioError.new("not done")].each do |error|
        policy = policy_for
        policy.piloting { (%w[b a].any? { |name| policy.admit?(job("Bill"), slot(name)) }) ? raise(error) : pilot }
        assert_equal [false, [false]], [policy.worker?, policy.take_caveats.map(&:undermines)]
      end
    end

    def test_an_action_polls_if_it_repeats_a_read_while_the_servers_own_job_waits
      assert_raises(Jobs::Restart) { watch_action(%w[/status] * 5, queue: "threads") }
      assert_empty watch_action(%w[/status] * 4, queue: "threads")
      assert_empty watch_action(Array.new(9) { |page| "/list?page=#{page}" }, queue: "threads")
      assert_empty watch_action(%w[/status] * 9, queue: "sidekiq")
    end

    def test_an_action_that_outlasts_the_timeout_polls_if_there_are_jobs
      assert_raises(Jobs::Restart) { watch_action(%w[/status], queue: "table", seconds: -1.0) }
      assert_empty watch_action(%w[/status], queue: nil, seconds: -1.0)
      error = assert_raises(InputError) { watch_action(%w[/status], queue: "threads", seconds: -1.0, jobs: "enqueue") }
      assert_match(/may poll for Bill/, error.message)
    end

    def test_the_plan_and_a_rounds_caveats_are_stored
      planned = pilot.with(jobs: JobPlan.new(run: true, worker: true, left_out: ["Bill"]))
      round = Round.new(workload: "shop", number: 1, trials: [], caveats: [Caveat.new(code: "c", message: "m")])
      [planned, round].each do |record|
        assert_equal record, Store::Records.load(record.class, JSON.parse(JSON.generate(Store::Records.dump(record))))
      end
    end

    private

    # Gives the caveats.
    def watch_action(paths, queue:, seconds: 600.0, **settings)
      policy = policy_for(**settings)
      spool = Jobs::Spool.new(File.join(scratch, "jobs"))
      File.write(spool.path, "0\tBill\t#{queue}\tQUJD\n") if queue
      limit = Measuring::Trials::TimeLimit.of_action(workload, "did not end").with(seconds:)
      polling = Jobs::Polling.new(spool, policy, limit)
      paths.each { |path| polling.see("GET", path, {}) }
      policy.take_caveats
    ensure
      spool.close
    end

    def workload(**settings) = Workload.new(name: "shop", root: scratch, paths: ["/"], **settings)

    def slot(name, **settings) = Slot.new(name, workload(**settings), Ports.new([5432]))

    def job(name, queue: "sidekiq") = Jobs::Job.new(label: "0", name:, queue:, later: false, offset: 0)

    def objection(queue, **settings) = Jobs::Reach.new(slot("a", **settings)).objection_to(job("Bill", queue:))

    def policy_for(**settings)
      variants = %w[a b].map { |name| Variant.new(name:) }
      Jobs::Policy.new(workload(**settings), Experiment.new(name: "shop", workloads: [workload], variants:))
    end

    def pilot = Pilot.new(workload: "shop", schedule: "isolated", actions: 1, warmup: 0)

    def plan_of(policy) = policy.add_to_pilot(pilot).jobs

    def trial_failure(variant, message) = TrialFailure.new(message, variant:, served: 0, final: false)

    def failure(variant)
      Jobs::JobFailure.new("fails", error: trial_failure(variant, "Bill fails"), job_name: "Bill", refused: false)
    end
  end
end
