# frozen_string_literal: true

require "test_helper"

module Railgauge
  class JobsTest < Test
    include CommandCase
    include JobApps
    include SmallRails

    def test_sidekiqs_jobs_run_once_each_and_in_nobody_elses_turn
      sidekiq_experiment({one: nil, two: nil, none: nil}, paths: %w[/bill /], ignore: "all")
      report = railgauge("run", "--out", "run", "--format", "json")

      stored.rounds.each do |round|
        assert_equal [2.5, 5, 0], [nil, "/bill", "/"].map { |action| round.reading("one", "jobs", action) }
        assert_operator round.reading("one", "job_time", "/bill"), :>=, 0.02
        assert_in_delta round.reading("one", "job_time", "/bill") / 2, round.reading("one", "job_time"), 1e-9
        assert_includes 1e-6...round.reading("one", "cpu_time"), round.trial("one").diagnostics["job_cpu_seconds"]
        assert_equal [0, 0], round.trial("none").readings.values_at("jobs", "job_time")
        assert_equal [0, 0], round.trial("none").actions["/bill"].values_at("jobs", "job_time")
      end
      assert_equal noted("bills").size, noted("bills").uniq { |_variant, id| id }.size
      assert_equal ["0"], noted("requests").map { |_variant, waiting| waiting }.uniq
      spans = (noted("bills") + noted("requests")).map { |line| line.last(2).map(&:to_f) }.sort
      assert_empty(spans.each_cons(2).select { |(_, ended), (started, _)| started < ended })
      assert_empty noted("later") + noted("scheduler")
      refute_includes report.caveats, "jobs_not_run"
      assert_nothing_refused
    end

    def test_active_job_runs_what_was_really_enqueued_under_load_and_forked_workers
      active_job_experiment("mode: throughput, users: 2, server: {workers: 2, threads: 1, preload: true}")
      round = with_driver { |driver| driver.round(stored_pilot(worker: true), 1, attempt: 0) }

      # The round is played twice, since the first time shows that one job fails.
      assert_match(/RetriedJob was only .* fails \(KeyError: no price, at config.initializers.jobs.rb:\d+\)/,
        round.caveats.map(&:message).join)
      in_worker = %w[async test bulk bulk bulk committed row parent child discarded mail].product(["worker"])
      expected = [%w[inline server], *in_worker].tally.transform_values { |count| count * 2 * 4 }
      of_boots, of_actions = noted("ran").partition { |word, _place| word == "boot" }
      assert_equal expected, of_actions.tally
      assert_equal [%w[boot worker]], of_boots.uniq
      assert_equal ["0"], noted("rows").last
      assert_equal [13, 2 * 4], [round.reading("a", "jobs", "/"), round.trial("a").diagnostics["unrun_jobs"]]
    end

    def test_a_job_that_goes_wrong_in_one_variant_alone_is_named_and_leaves_nothing
      sidekiq_experiment({a: nil, b: nil}, request_timeout: 2)
      with_driver do |driver|
        {
          raise: /variant b has a job, MailJob, that fails \(KeyError: no address\).*shop.config.ru:\d+/m,
          hang: /variant b has a job, MailJob, that did not end within 2 s.*It was stuck.*shop.config.ru:\d+/m,
          exit: /variant b has a job, MailJob, that fails \(it died: the worker exited with .*7\)/,
          loop: /variant b has a job, MailJob, that never ends: one job has led to \d+ more/,
          boot: /variant b has a worker for its jobs that failed to boot \(RuntimeError: no worker here\)/
        }.each do |fault, explanation|
          plant({b: fault})
          assert_match explanation, assert_raises(TrialFailure) { play(driver) }.explanation
        end
        assert_equal [false], noted("stuck").map { |(pid)| alive?(pid) }
      end
    end

    def test_a_job_that_the_baseline_or_the_fence_fails_is_only_counted_in_all_variants
      sidekiq_experiment({a: %i[raise hang], b: %i[raise call mongo]}, paths: %w[/prone], request_timeout: 2)
      round = with_driver { |driver| play(driver) }
      [
        /RaiseJob was only .* variant a it fails \(KeyError: no address, at config.ru:\d+\)/,
        /HangJob was only .* variant a it did not end within 2 s/,
        /CallJob was only .* variant b it fails \(.*127.0.0.1/,
        /MongoJob was only .* a copy is lacking: .*MongoDB/
      ].each { |message| assert_equal 1, round.caveats.map(&:message).grep(message).size, message }
      assert_equal [[4, 0]] * 2, round.trials.map { |trial| trial.readings.values_at("jobs", "job_time") }
    end

    def test_an_app_that_works_only_without_its_jobs_is_measured_so
      {boot: /worker failed to boot \(RuntimeError: no worker here/, empty: /with one, .* got 404/}.each do |a, why|
        sidekiq_experiment({a:})
        pilot = with_driver { |driver| driver.pilot(attempt: 0) }
        assert_equal JobPlan.new(run: false, seen: true), pilot.jobs
        assert_match why, pilot.caveats.find { |caveat| caveat.code == "jobs_not_run" }.message
      end
    end

    def test_a_request_that_waits_for_its_own_async_job_keeps_it
      async_app("Timeout.timeout(1) { DONE.pop } if MailJob.perform_later; #{OK}")
      shop_experiment("users: 1", variants: "{a: }")
      pilot = with_driver { |driver| driver.pilot(attempt: 0) }
      assert_equal [JobPlan.new(run: false), ["jobs_not_run"]], [pilot.jobs, pilot.caveats.map(&:code)]
    end

    def test_a_scenario_that_polls_for_its_own_async_job_keeps_it
      async_app(<<~RUBY)
        MailJob.perform_later if env["PATH_INFO"] == "/start" && DONE.clear
        [200, {}, [DONE.size.to_s]]
      RUBY
      write("scenario.rb", <<~RUBY)
        Railgauge.scenario do
          action(:mail) do |user|
            user.get "/start"
            Timeout.timeout(60) { user.think(0.005) until user.get("/done").body == "1" }
          end
        end
      RUBY
      write("railgauge.yml", <<~YAML)
        workloads:
          shop: {app: shop, scenario: scenario.rb, users: 1, actions: 10, warmup: 2}
        variants: {a: }
      YAML
      pilot = with_driver { |driver| driver.pilot(attempt: 0) }
      assert_equal JobPlan.new(run: false), pilot.jobs
      assert_match(/repeats a request while MailJob waits/, pilot.caveats.map(&:message).join)
    end

    def test_the_stored_pilot_says_what_is_done_with_jobs
      sidekiq_experiment({a: nil})
      plans = [nil, JobPlan.new(run: true), JobPlan.new(run: false)]
      rounds = with_driver { |driver| plans.map { |jobs| driver.round(stored_pilot.with(jobs:), 1, attempt: 0) } }
      metrics = rounds.map { |round| round.trial("a").readings.keys.grep(/job/).sort }
      assert_equal [[], %w[job_time jobs], %w[jobs]], metrics
    end

    def test_memory_mode_runs_jobs_and_an_app_without_any_has_no_worker
      sidekiq_experiment({a: nil}, mode: "memory", users: 2)
      round = with_driver { |driver| driver.round(stored_pilot(worker: true).with(check_actions: 1), 1, attempt: 0) }
      assert_predicate round.reading("a", "job_time"), :positive?
      refute_predicate round.trial("a"), :several_processes?

      sidekiq_experiment({a: :boot}, paths: %w[/])
      pilot, round = with_driver { |driver| driver.pilot(attempt: 0).then { [_1, driver.round(_1, 1, attempt: 0)] } }
      assert_equal [JobPlan.new(run: true), []], [pilot.jobs, round.trial("a").readings.keys.grep(/job/)]
    end

    def test_a_profile_has_the_jobs_apart_from_the_requests
      sidekiq_experiment({a: nil}, paths: %w[/bill])
      done = railgauge("profile", "--no-headroom", "--out", "profile")
      methods = JSON.parse(File.read("#{scratch}/profile/profile.json"))["methods"].to_h { [_1["name"], _1] }

      assert_match(/Its requests take .* Its jobs take/m, done.out.gsub(/\s+/, " "))
      assert_includes 0.019..methods.dig("(jobs)", "total", "wall_s"), methods.dig("BillJob#perform", "app", "wall_s")
    end

    private

    def async_app(request)
      app(request, folder: "shop", before: <<~RUBY)
        require "active_job"
        DONE = Queue.new
        class MailJob < ActiveJob::Base
          def perform = DONE << true
        end
      RUBY
      write("shop/Gemfile", %(source "https://rubygems.org"\ngem "puma"\ngem "activejob", "~> 7.2.2"\n))
    end

    def stored_pilot(worker: false)
      Pilot.new(workload: "shop", schedule: "interleaved", actions: 4, warmup: 0, jobs: JobPlan.new(run: true, worker:))
    end

    def play(driver) = driver.round(stored_pilot(worker: true), 1, attempt: 0)

    def active_job_experiment(settings)
      need("Redis", System::Executable.find("redis-server"))
      config = "%w[active_job/railtie action_mailer/railtie sidekiq solid_queue].each { require _1 }"
      database = "{adapter: sqlite3, database: storage/shop.db, timeout: 60000, default_transaction_mode: immediate}"
      folder = rails(File.read("#{JOB_FIXTURES}/action.rb"), config:, database:)
      versions = {activejob: "7.2.2", actionmailer: "7.2.2", solid_queue: "1.2.1"}
      rails_gems = versions.map { |name, version| "gem '#{name}', '~> #{version}'\n" }
      File.write("#{folder}/Gemfile", rails_gems.join + SIDEKIQ, mode: "a")
      write("shop/config/initializers/jobs.rb", File.read("#{JOB_FIXTURES}/initializer.rb"))
      shop_experiment("allow: #{notes}, env: {NOTES: #{notes}}, #{settings}", variants: "{a: }")
    end
  end
end
