# frozen_string_literal: true

require_relative "bench"

module Bench
  # Runs one workload under both schedules in one run, and says how much sooner interleaving reaches a given precision.
  class Schedules
    include Railgauge

    # By rounds, the 97.5% point of F(rounds - 1, rounds - 1), which bounds a ratio of two variances.
    F_BOUNDS = {6 => 7.1464, 12 => 3.4737, 20 => 2.5265}.freeze

    def initialize(workload, variants, metric: "time", rounds: 20)
      @metric = metric
      @bound = F_BOUNDS.fetch(rounds)
      workloads = Workload::SCHEDULES.map { |schedule| workload.with(name: schedule, schedule:) }
      experiment = Bench.experiment(variants, workloads:, max_rounds: rounds, exact_rounds: true, primary: [metric])
      @run, = Bench.run(experiment)
    end

    def report(times_sooner:)
      Workload::SCHEDULES.each { |schedule| puts "#{schedule}: a round takes #{phases(schedule)}" }
      @run.experiment.candidates.map(&:name).each do |variant|
        Workload::SCHEDULES.each { |schedule| puts "#{variant}, #{schedule}: #{precision(variant, schedule)}" }
        ratio = cost(variant, "isolated") / cost(variant, "interleaved")
        gain = format("%.1f times sooner [%.1f, %.1f]", ratio, ratio / @bound, ratio * @bound)
        Bench.target("#{variant}: interleaved is #{gain}; target #{times_sooner}", ratio >= times_sooner)
        agreement(variant)
      end
    end

    private

    def ratios(variant, schedule) = Bench.log_ratios(@run, variant, workload: schedule, metric: @metric)

    def seconds(schedule) = Stats::Descriptive.mean(@run.rounds_of(schedule).map(&:seconds))

    # The time to any given width is in proportion to this.
    def cost(variant, schedule) = Stats::Descriptive.variance(ratios(variant, schedule)) * seconds(schedule)

    def precision(variant, schedule)
      values = ratios(variant, schedule)
      format("%s, spread %.2f%% a round", Bench.change(values), Stats::Descriptive.stddev(values) * 100)
    end

    def phases(schedule)
      rounds = @run.rounds_of(schedule)
      parts = rounds.first.phases.keys.map do |name|
        format("%s %.2f", name, rounds.sum { |round| round.phases[name] } / rounds.size)
      end
      format("%.1f s (%s)", seconds(schedule), parts.join(", "))
    end

    def agreement(variant)
      samples = Workload::SCHEDULES.map { |schedule| ratios(variant, schedule).map { |value| Math.exp(value) } }
      low, high = Stats::Welch.log_ratio(*samples).interval(0.95)
      interval = format("[%+.1f, %+.1f]%%", low * 100, high * 100)
      Bench.target("#{variant}: the schedules differ by #{interval}; target includes 0", 0.between?(low, high))
    end
  end
end
