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

    # `spread` is the standard deviation of a round's log ratio. At 20%, the margin of 2% hides no alarm.
    def initialize(max_rounds: 30, variants: 2, noise: :normal, spread: 0.2, effect: 1.0, looks: nil)
      @looks = looks || Stats::Looks.for(max_rounds:, comparisons: variants - 1)
      @rule = Stats::Rule.for_log_ratios(level: @looks.level, margin: 0.02)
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
      changes = Array.new(@candidates) { [] }
      @looks.rounds.each_with_object([]) do |look, seen|
        add_round(changes) while changes.first.size < look
        verdicts = changes.map { |log_ratios| @rule.verdict(Stats::Estimate.of(log_ratios)) }
        seen.concat(verdicts)
        break seen unless verdicts.include?("inconclusive")
      end
    end

    # Variants share the baseline's trial, as they do in a run.
    def add_round(changes)
      baseline = @noise.call(@random)
      changes.each { |log_ratios| log_ratios << @effect + (@noise.call(@random) - baseline) * @trial_spread }
    end
  end
end

if $PROGRAM_NAME == __FILE__
  require_relative "../../lib/railgauge"
  require_relative "../support/runs"

  experiments = Integer(ARGV.fetch(0, 50_000))
  naive = Railgauge::Stats::Looks.new(rounds: [5, 10, 15, 20, 25, 30], level: 0.95)
  [
    {}, {variants: 4}, {noise: :heavy}, {noise: :bursts}, {spread: 0.02},
    {max_rounds: 10}, {max_rounds: 12}, {max_rounds: 60},
    {looks: naive}, {effect: 1.05, spread: 0.02}, {effect: 1.05, spread: 0.05}
  ].each do |settings|
    verdicts = settings.key?(:effect) ? %w[worse] : %w[better worse]
    share = Railgauge::Simulation.new(**settings).share(verdicts, experiments)
    label = settings.key?(:looks) ? "six looks at 95%" : settings
    puts format("%6.2f%% %s  %s", share * 100, verdicts.join(" or "), label)
  end
end
