# frozen_string_literal: true

require "test_helper"

module Railgauge
  class JobVerdictsTest < Test
    INLINE = {time: 10, cpu_time: 10, job_time: 0, jobs: 0}.freeze
    QUEUED = {time: 2, cpu_time: 10, job_time: 8, jobs: 1}.freeze

    def test_a_slower_job_is_mixed_whether_it_works_or_waits
      [10, 14].each do |cpu_time|
        run = change(QUEUED, QUEUED.merge(job_time: 12, cpu_time:))
        assert_equal "mixed", overall(run).verdict
        assert_match(/is mixed: its requests are unchanged, .*, but its jobs take (49|50)\.\d% more/, sentence(run))
        refute_predicate gate(run, "worse"), :passed?
      end
    end

    def test_requests_are_not_called_unchanged_without_proof
      run = change(QUEUED, QUEUED.merge(job_time: 16), noise: 0.04)
      assert_includes sentence(run), "is mixed: its requests show no clear change, as the change in time"
    end

    def test_a_slower_job_of_a_rare_action_is_named
      busy = {time: 20, job_time: 5, jobs: 1}
      run = mix({browse: busy, checkout: QUEUED}, {browse: busy, checkout: QUEUED.merge(job_time: 12)})
      assert_equal ["time is equivalent", "job_time of checkout is worse"], overall(run).reasons
      assert_match(/requests are unchanged.*but the jobs of checkout take .* \(12.0 ms an action/, sentence(run))
    end

    def test_a_gain_elsewhere_does_not_hide_a_slower_job
      run = change({time: 100, job_time: 2, jobs: 1}, {time: 50, job_time: 3, jobs: 1})
      assert_equal ["time is better", "job_time is worse"], overall(run).reasons
    end

    def test_a_gain_in_one_action_has_not_moved_into_the_job_of_another
      browse = ->(time) { {time:, job_time: 0, jobs: 0} }
      after = {browse: browse.call(16), checkout: QUEUED.merge(job_time: 12)}
      run = ActionRuns.of({browse: browse.call(20), checkout: QUEUED}, after)
      assert_equal ["time is better", "job_time of checkout is worse", "job_time is worse"], overall(run).reasons
    end

    def test_work_that_moves_into_a_job_is_a_move
      run = differing(change(INLINE, QUEUED))
      assert_match(/\Aafter divides its work differently from before on shop: it takes 80.0% less time/, sentence(run))
      assert_match(/ old, but it moves (7.99|8.0\d) ms an action into jobs\.\z/, sentence(run))
      assert_equal "different", overall(run).verdict
      assert_predicate gate(run, "worse"), :passed?
      moves = JSON.parse(Reports::Json.new(Analysis::Findings.of(run)).to_s).dig("verdicts", 0, "moves")
      assert_in_delta 0.008, moves.fetch(0).fetch("seconds"), 0.0001
    end

    def test_a_move_is_no_plain_gain_where_the_check_of_the_work_cannot_see_it
      run = change(QUEUED.merge(time: 10), QUEUED.merge(job_time: 16))
      assert_equal ["different", ["time is better", "it moves work into jobs"]], verdict_and_reasons(run)
      refute_predicate gate(run, "different"), :passed?
    end

    def test_other_work_is_still_named_beside_a_move
      run = differing(change(INLINE, QUEUED), kind: "body")
      assert_match(/does different work .* into jobs, and checkout answers with another body/, sentence(run))
    end

    def test_a_move_is_mixed_if_the_sum_or_the_cpu_time_is_much_worse
      assert_equal "different", overall(change(INLINE, QUEUED.merge(job_time: 9.5))).verdict
      costly = change(INLINE, QUEUED.merge(job_time: 20))
      assert_equal "mixed", overall(costly).verdict
      assert_match(/into jobs, and with its jobs it takes 22.0 ms in place of 10.0 ms/, sentence(costly))
      assert_includes overall(change(INLINE, QUEUED.merge(cpu_time: 14))).reasons, "cpu_time is worse"
    end

    def test_a_move_in_a_rare_action_does_not_break_the_guard_of_the_mix
      mail = {time: 20, job_time: 0.1, jobs: 0.1}
      run = mix({browse: mail, checkout: INLINE}, {browse: mail, checkout: QUEUED}, noise: 0.01)
      assert_equal "different", overall(run).verdict
      assert_match(/but checkout moves \d.\d\d ms into jobs/, sentence(run))
    end

    def test_a_move_that_noise_hides_is_not_called_a_slower_job
      run = change({time: 100, job_time: 5, jobs: 1}, {time: 97, job_time: 8, jobs: 2}, noise: 0.05)
      assert_equal [[], []], [overall(run).moves, overall(run).broken_guards]
    end

    def test_work_that_moves_out_of_a_job_is_a_move
      run = change(QUEUED, INLINE)
      assert_match(/is slower than .*, and it moves (7.99|8.0\d) ms an action out of jobs\./, sentence(run))
    end

    def test_a_jit_moves_nothing
      run = change(QUEUED.merge(time: 10), QUEUED.merge(time: 7, job_time: 11))
      variants = run.experiment.variants.map { |variant| variant.with(ref: nil) }
      run = run.with(plan: run.plan.with(experiment: run.experiment.with(variants:)))
      assert_equal ["time is better", "job_time is worse"], overall(run).reasons
    end

    def test_a_variant_without_readings_of_jobs_has_none
      assert_equal overall(change(INLINE, QUEUED)).reasons, overall(change(INLINE.slice(:time), QUEUED)).reasons
    end

    def test_jobs_that_were_counted_and_not_timed_did_not_take_no_time
      run = change(QUEUED.except(:job_time), QUEUED)
      assert_equal ["equivalent", ["time is equivalent"]], verdict_and_reasons(run)
    end

    def test_a_clear_change_within_the_margin_is_told
      assert_match(/is equivalent .*, and its jobs take (9|10)\.\d% more time/, sentence(with_job_time(8.8)))
      assert_match(/, and its jobs take (49|50)\.\d% less time/, sentence(with_job_time(4)))
      refute_includes sentence(with_job_time(8)), "jobs"
      added = change(INLINE, INLINE.merge(job_time: 0.5, jobs: 1))
      assert_match(/is equivalent .*, and it adds \d{3} µs an action in jobs/, sentence(added))
    end

    def test_job_time_takes_a_margin_and_may_be_primary
      assert_equal "mixed", overall(with_job_time(8.8, margins: {"job_time" => 0.05})).verdict
      assert_equal "equivalent", overall(with_job_time(12, margins: {"job_time" => 1.0})).verdict
      assert_equal "different", overall(change(INLINE, QUEUED, margins: {"job_time" => 0.05})).verdict
      assert_equal ["worse", ["job_time is worse"]], verdict_and_reasons(with_job_time(8.8, primary: %w[job_time]))
      assert_equal "better", overall(with_job_time(4, primary: %w[job_time])).verdict
    end

    def test_outside_calls_are_guarded_as_queries_are
      run = change({time: 10, outside_calls: 1}, {time: 9, outside_calls: 20})
      assert_match(/is mixed: .*, but it makes 20 outside calls in place of 1\./, sentence(run))

      calls = ->(count) { {browse: {time: 20, outside_calls: 2}, checkout: {time: 10, outside_calls: count}} }
      assert_equal "equivalent", overall(mix(calls.call(1), calls.call(2))).verdict
      assert_includes overall(mix(calls.call(1), calls.call(9))).reasons, "outside_calls of checkout is worse"
    end

    private

    def change(before, after, **settings) = ActionRuns.of({checkout: before}, {checkout: after}, **settings)

    def with_job_time(job_time, **settings) = change(QUEUED, QUEUED.merge(job_time:), **settings)

    def mix(before, after, **settings) = ActionRuns.of(before, after, shares: {browse: 99, checkout: 1}, **settings)

    def differing(run, kind: "jobs")
      difference = Difference.new(workload: "shop", variant: "after", action: "checkout", kind:, sample: "+ Mail")
      run.with(pilots: run.pilots.map { |pilot| pilot.with(work_checked: true, differences: [difference]) })
    end

    def overall(run) = Analysis::Verdicts::Overall.all(run).first

    def verdict_and_reasons(run) = [overall(run).verdict, overall(run).reasons]

    def sentence(run) = Reports::Prose::Headlines.new(Analysis::Findings.of(run)).to_a.last

    def gate(run, word) = Analysis::Gate.new(Analysis::Findings.of(run), fail_on: [word])
  end
end
