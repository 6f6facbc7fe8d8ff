# frozen_string_literal: true

require_relative "rack_app"

module Bench
  # Holds the latencies that a variant showed in turns against those of one server whose load has no break. Those are
  # taken as measured, with no correction.
  class UnbrokenLoad
    include Railgauge

    TOLERANCE = 0.05
    WRK_UNITS = {"us" => 1e-6, "ms" => 1e-3, "s" => 1.0}.freeze

    def initialize(workload, variant, rounds)
      @workload = workload
      @variant = variant
      @rounds = rounds
    end

    # Takes the names of the methods that give figures.
    def report(references)
      return if references.empty?

      Bench.slots([@variant], workload: @workload) do |slots|
        Bench.serve(slots.first, Traffic::Scenario.for(@workload), seed: Seed.new(number: 1)) do |server|
          references.each { |reference| compare(reference, send(reference, server)) }
        end
      end
    end

    private

    def compare(reference, figures)
      gaps = figures.to_h { |name, seconds| [name, read_in_turns(name) / seconds - 1] }
      text = gaps.map { |name, gap| format("%s %+.1f%%", name, gap * 100) }.join(", ")
      Bench.target("against #{reference}: #{text}; target within 5%", gaps.values.all? { |gap| gap.abs <= TOLERANCE })
    end

    # Takes a metric, or an action for its time.
    def read_in_turns(name)
      trials = @rounds.map { |round| round.trial(@variant.name) }
      Stats::Descriptive.mean(trials.map { |trial| trial.readings[name] || trial.readings_of(name).fetch("time") })
    end

    # The actions of all rounds in a row, between others that keep the queue full.
    def unbroken(server)
      names = @rounds.flat_map(&:action_names)
      padding = names.first(4 * @workload.users)
      steps = (padding + names + padding).map.with_index do |action, index|
        Traffic::Step.new(action:, user: index % @workload.users + 1, seed: index)
      end
      durations = server.play_together(steps, rate: nil).durations[padding.size, names.size]
      server.client.close

      figures_of(names.zip(durations).each_slice(@workload.actions).to_a)
    end

    # Takes each trial's actions with their seconds. As in a trial, the users' first ones count in the mean alone.
    def figures_of(trials)
      later = trials.map { |actions| actions.drop(@workload.users) }
      percentiles = {"p50" => 50, "p99" => 99}.transform_values do |percent|
        Stats::Descriptive.mean(later.map { |actions| Stats::Descriptive.percentile(actions.map(&:last), percent) })
      end
      by_action = later.flatten(1).group_by(&:first).transform_values { |actions| mean_of(actions) }
      {"time" => mean_of(trials.flatten(1)), **percentiles, **(by_action.one? ? {} : by_action)}
    end

    def mean_of(actions) = Stats::Descriptive.mean(actions.map(&:last))

    # Its mean and its tail have the first requests in them, which meet a short queue.
    def wrk(server)
      url = "http://127.0.0.1:#{server.port}/"
      output = IO.popen(["wrk", "-t1", "-c#{@workload.users}", "-d3s", "--latency", url], &:read)
      median, unit = output.match(/^\s*50%\s+([\d.]+)(\w+)/).captures
      {"p50" => Float(median) * WRK_UNITS.fetch(unit)}
    end
  end
end
