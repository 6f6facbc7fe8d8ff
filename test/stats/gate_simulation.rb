# frozen_string_literal: true

module Railgauge
  # Plays seeded experiments through the real stopping rule, guards and overall verdict.
  # Run as a program, it prints the figures in the docs.
  class GateSimulation
    # `spread` is the standard deviation of a round's log ratio in `time`, and `guard_spread` that in each guard.
    # At 20% and 100%, the margins hide hardly an alarm. The guards are independent, which is their worst case.
    # `effect` is the true ratio of `time`, and `loss` that of the last action's `lost` metric. With `jobs`, every
    # action has some, as noisy as a guard.
    def initialize(actions: 5, spread: 0.2, guard_spread: 1.0, effect: 1.0, loss: 1.0, lost: "time", jobs: false,
      **settings)
      @jobs = jobs
      @plan = Runs.plan(aim: Aim::GATE, **settings)
      @actions = Array.new(actions) { |index| "action #{index}" }
      @spread = spread
      @guard_spread = guard_spread
      @effect = effect
      @loss = loss
      @lost = lost
      @rounds_played = 0
    end

    attr_reader :rounds_played

    # The share of experiments that fail `--fail-on worse`. Each has a seed, so that other rules meet the same rounds.
    def failing_share(experiments) = experiments.times.count { |seed| fails?(seed) }.fdiv(experiments)

    private

    def fails?(seed)
      @random = Random.new(seed)
      @sums = Hash.new { |sums, key| sums[key] = [0.0, 0.0] }
      rounds = []
      @plan.looks.find do |look|
        rounds << round(rounds.size + 1) while rounds.size < look
        worth_asking?(look) && Analysis::Stopping.new(Run.new(plan: @plan, rounds:)).done?("forum")
      end
      @rounds_played += rounds.size
      run = Run.new(plan: @plan, rounds:)
      comparisons = Analysis::Comparisons.new(run, "forum").primary
      Analysis::Verdicts::Evidence.new(run, comparisons:, caveats: []).verdicts.any?(&:loss?)
    end

    # The real rule is slow. It can stop only if some loss is significant, or if that of `time` is within the margin.
    # No guard has a looser level than the primary metric. Jobs and counts are not judged by log ratios.
    def worth_asking?(count)
      return true if @jobs || @lost != "time"

      critical = Stats::StudentT.critical(@plan.level, count - 1) * 0.99
      @sums.any? do |(_variant, action, metric), (sum, squares)|
        mean = sum / count
        reach = critical * Math.sqrt((squares - sum * mean) / (count - 1) / count)
        mean > reach || (action.nil? && metric == "time" && mean + reach < @plan.experiment.margin)
      end
    end

    def round(number)
      baseline, *others = trials = @plan.experiment.variants.each_with_index.map do |variant, index|
        trial(variant.name, index.positive?)
      end
      others.product([nil, *@actions]) { |trial, action| add_to_sums(trial, baseline, action) }
      Round.new(workload: "forum", number:, trials:)
    end

    def add_to_sums(trial, baseline, action)
      trial.readings_of(action).each do |metric, value|
        change = Math.log(value / baseline.readings_of(action).fetch(metric))
        sums = @sums[[trial.variant, action, metric]]
        sums[0] += change
        sums[1] += change * change
      end
    end

    def trial(variant, changed)
      time = (changed ? @effect : 1.0) * noise(@spread)
      readings = {"time" => time, "p99" => noise(@guard_spread), "cpu_time" => noise(@guard_spread)}
      actions = @actions.to_h do |action|
        own = {"time" => 1.0, @lost => 20.0}.transform_values { |usual| usual * noise(@guard_spread) }
        own[@lost] *= @loss if changed && action == @actions.last
        [action, own.merge(job_readings)]
      end
      readings[@lost] ||= actions.values.sum { |own| own.fetch(@lost) } / actions.size
      Trial.new(variant:, readings: readings.merge(job_readings), actions:)
    end

    def job_readings = @jobs ? {"job_time" => noise(@guard_spread), "jobs" => 1.0} : {}

    def noise(spread) = Math.exp(Runs.normal(@random) * spread / Math.sqrt(2))
  end
end

if $PROGRAM_NAME == __FILE__
  require_relative "../../lib/railgauge"
  require_relative "../support/runs"

  experiments = Integer(ARGV.fetch(0, 2000))
  play = lambda do |settings, count|
    simulation = Railgauge::GateSimulation.new(**settings)
    share = simulation.failing_share(count)
    format("%6.2f%% fail in %4.1f rounds", share * 100, simulation.rounds_played.fdiv(count))
  end

  [{}, {actions: 20}, {variants: %w[plain a b c]}, {max_rounds: 5}, {max_rounds: 5, jobs: true}].each do |settings|
    puts "#{play.call(settings, experiments)}  #{settings}"
  end

  gain = {spread: 0.01, guard_spread: 0.1, effect: 0.8}
  [
    {effect: 1.0}, {effect: 0.98}, {}, {loss: 1.25, guard_spread: 0.05}, {loss: 1.5}, {loss: 1.5, guard_spread: 0.3},
    {loss: 2.5, guard_spread: 0.5}, {loss: 1.5, lost: "queries"}
  ].each do |settings|
    in_fives = play.call(gain.merge(settings, aim: Railgauge::Aim::SIZE), experiments / 4)
    puts "#{play.call(gain.merge(settings), experiments / 4)}, and with a look every five #{in_fives}  #{settings}"
  end
end
