# frozen_string_literal: true

module Railgauge
  # Plays seeded experiments through the real looks and verdicts.
  # Run as a program, it prints the figures in the docs.
  class Simulation
    # Each draws one trial's noise with a standard deviation of about 1.
    NOISES = {
      normal: ->(random) { Runs.normal(random) },
      # Student's t with 3 degrees of freedom.
      heavy: ->(random) { Runs.normal(random) / Math.sqrt(Runs.normal(random)**2 - 2 * Math.log(1 - random.rand)) },
      # One trial in ten meets a neighbour, which only ever slows it.
      bursts: ->(random) { Runs.normal(random) * 0.3 + ((random.rand < 0.1) ? 3.2 : 0) }
    }.freeze

    attr_reader :rounds_played

    # `spread` is the standard deviation of a round's log ratio. At 20%, the margin of 2% hides no alarm.
    def initialize(max_rounds: 30, variants: 2, noise: :normal, spread: 0.2, effect: 1.0, looks: nil)
      @looks = looks || Stats::Looks.for(max_rounds:, comparisons: variants - 1)
      @rule = Stats::Rule.for_log_ratios(level: @looks.level, margin: 0.02)
      @criticals = @looks.rounds.to_h { |count| [count, Stats::StudentT.critical(@looks.level, count - 1)] }
      @rounds_played = 0
      @candidates = variants - 1
      @noise = NOISES.fetch(noise)
      @trial_spread = spread / Math.sqrt(2)
      @effect = Math.log(effect)
      @random = Random.new(1)
    end

    # The share of experiments in which some comparison gets one of these verdicts.
    def share(verdicts, experiments) = experiments.times.count { play.intersect?(verdicts) }.fdiv(experiments)

    def false_alarms(experiments) = share(%w[better worse], experiments)

    private

    # Counts a verdict at any look, even one that a later look takes back: the user may have stopped there.
    def play
      sums = Array.new(@candidates) { [0.0, 0.0] }
      seen = []
      (1..@looks.rounds.last).each do |count|
        add_round(sums)
        @rounds_played += 1
        next unless @looks.rounds.include?(count)

        verdicts = sums.map { |sum, squares| verdict_on(sum, squares, count) }
        seen.concat(verdicts)
        break unless verdicts.include?("inconclusive")
      end
      seen
    end

    # The rule is asked only where the interval could exclude no change, or fit the margin. That is seldom.
    def verdict_on(sum, squares, count)
      mean = sum / count
      standard_error = Math.sqrt((squares - sum * mean) / (count - 1) / count)
      reach = @criticals.fetch(count) * standard_error
      return "inconclusive" if reach > mean.abs * 1.01 && reach > @rule.upper * 1.01

      estimate = Stats::Estimate.new(mean:, standard_error:, df: count - 1, count:)
      @rule.verdict(estimate)
    end

    # Variants share the baseline's trial, as they do in a run.
    def add_round(sums)
      baseline = @noise.call(@random)
      sums.each do |own|
        change = @effect + (@noise.call(@random) - baseline) * @trial_spread
        own[0] += change
        own[1] += change * change
      end
    end
  end
end

if $PROGRAM_NAME == __FILE__
  require_relative "../../lib/railgauge"
  require_relative "../support/runs"

  experiments = Integer(ARGV.fetch(0, 50_000))
  naive = Railgauge::Stats::Looks.for(max_rounds: 30).with(level: 0.95)
  [
    {}, {variants: 4}, {noise: :heavy}, {noise: :bursts}, {spread: 0.02},
    {max_rounds: 5}, {max_rounds: 10}, {max_rounds: 60},
    {looks: naive}, {effect: 1.05, spread: 0.02}, {effect: 1.05, spread: 0.05},
    {spread: 0.01}, {effect: 1.05, spread: 0.01}, {effect: 1.2, spread: 0.01}
  ].each do |settings|
    verdicts = settings.key?(:effect) ? %w[worse] : %w[better worse]
    simulation = Railgauge::Simulation.new(**settings)
    share = simulation.share(verdicts, experiments)
    label = settings.key?(:looks) ? "the same looks at 95%" : settings
    rounds = simulation.rounds_played.fdiv(experiments)
    puts format("%6.2f%% %s in %.1f rounds  %s", share * 100, verdicts.join(" or "), rounds, label)
  end
end
