# frozen_string_literal: true

module Railgauge
  # Plays seeded experiments through the real stopping rule, guards and overall verdict.
  # Run as a program, it prints the figures in the docs.
  class GateSimulation
    # `spread` is the standard deviation of a round's log ratio in `time`, and `guard_spread` that in each guard.
    # At 20% and 100%, the margins hide hardly an alarm. The guards are independent, which is their worst case.
    # `loss` is the true ratio of the last action's time. With `jobs`, every action has some, as noisy as a guard.
    def initialize(actions: 5, spread: 0.2, guard_spread: 1.0, loss: 1.0, jobs: false, **settings)
      @jobs = jobs
      @plan = Runs.plan(**settings)
      @actions = Array.new(actions) { |index| "action #{index}" }
      @spread = spread
      @guard_spread = guard_spread
      @loss = loss
      @random = Random.new(1)
    end

    # The share of experiments that fail `--fail-on worse`.
    def failing_share(experiments) = experiments.times.count { fails? }.fdiv(experiments)

    private

    def fails?
      run = Run.new(plan: @plan)
      @plan.looks.each do |look|
        run = run.with(rounds: run.rounds + (run.rounds.size + 1..look).map { |number| round(number) })
        break if Analysis::Stopping.new(run).done?("forum")
      end
      Analysis::Verdicts::Overall.all(run).any?(&:loss?)
    end

    def round(number)
      trials = @plan.experiment.variants.each_with_index.map { |variant, index| trial(variant.name, index.positive?) }
      Round.new(workload: "forum", number:, trials:)
    end

    def trial(variant, changed)
      readings = {"time" => noise(@spread), "p99" => noise(@guard_spread), "cpu_time" => noise(@guard_spread)}
      actions = @actions.to_h do |action|
        factor = (changed && action == @actions.last) ? @loss : 1.0
        [action, {"time" => factor * noise(@guard_spread), **job_readings}]
      end
      Trial.new(variant:, readings: readings.merge(job_readings), actions:)
    end

    def job_readings = @jobs ? {"job_time" => noise(@guard_spread), "jobs" => 1.0} : {}

    def noise(spread) = Math.exp(Runs.normal(@random) * spread / Math.sqrt(2))
  end
end

if $PROGRAM_NAME == __FILE__
  require_relative "../../lib/railgauge"
  require_relative "../support/runs"

  experiments = Integer(ARGV.fetch(0, 5000))
  usual = {spread: 0.01, guard_spread: 0.1}
  [
    {}, {actions: 20}, {variants: %w[plain a b c]}, {max_rounds: 5}, {max_rounds: 5, jobs: true}, usual,
    usual.merge(loss: 1.5), usual.merge(loss: 2.5, guard_spread: 0.5)
  ].each do |settings|
    share = Railgauge::GateSimulation.new(**settings).failing_share(experiments)
    puts format("%6.2f%% fail  %s", share * 100, settings)
  end
end
