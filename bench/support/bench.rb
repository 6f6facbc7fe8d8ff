# frozen_string_literal: true

require_relative "../../bin/bootstrap"
Bootstrap.setup(without: %w[lint test])
require "railgauge"
require "tmpdir"

$stdout.sync = true

# What the benchmarks share: running an experiment, and holding a figure against its target.
module Bench
  include Railgauge

  FORUM = Workload.builtin("forum")
  PLAIN = Variant.new(name: "plain", jit: "off")
  SAME = PLAIN.with(name: "same")
  YJIT = PLAIN.with(name: "yjit", jit: "yjit")

  Watcher = Struct.new(:block) do
    def note(_text, code: nil) = nil

    def update(run) = block&.call(run)
  end

  @missed = false
  at_exit { exit 1 if @missed }

  class << self
    include Railgauge

    def experiment(variants, workloads: [FORUM], **settings)
      Experiment.new(name: "bench", workloads:, variants:, **settings)
    end

    # The run and its wall seconds, pilot included. The block sees the run after every round.
    def run(experiment, &block)
      Dir.mktmpdir do |out|
        started = System::Clock.now
        [Running::Runner.new(experiment, out:, progress: Watcher.new(block)).call, System::Clock.now - started]
      end
    end

    # Yields a slot for each variant, prepared and fenced as for a timed round, with the machine held.
    def slots(variants, workload: FORUM)
      System::MachineLock.hold(waiting: method(:warn)) do
        whole = experiment(variants, workloads: [workload])
        Measuring::App::Driver.open(workload, whole, notify: method(:warn)) do |app|
          app.prepare
          app.slots.each { |slot| slot.fence.watch_writes = false }
          yield app.slots
        end
      end
    end

    # Yields a booted server in the slot, with its users signed in.
    def serve(slot, scenario, seed:)
      launcher = Measuring::App::Launcher.new([slot], Measuring::App::Sites.new(scenario))
      attempt = Measuring::Trials::Attempt.numbered(0, slots: [slot], seed:)
      launcher.serve(attempt) { |servers| yield servers.first }
    end

    def primary(run, workload = "forum") = Analysis::Comparisons.new(run, workload).primary.first

    def log_ratios(run, variant, workload: "forum", metric: "time")
      baseline = run.experiment.baseline.name
      run.rounds_of(workload).map { |round| Math.log(round.reading(variant, metric) / round.reading(baseline, metric)) }
    end

    def change(log_ratios, level: 0.95)
      estimate = Stats::Estimate.of(log_ratios)
      logs = [estimate.mean, *estimate.interval(level)]
      format("%+.2f%% [%+.2f, %+.2f]", *logs.map { |value| (Math.exp(value) - 1) * 100 })
    end

    def describe(comparison)
      ends = [comparison.ratio, comparison.low, comparison.high].map { |ratio| (ratio - 1) * 100 }
      format("%s, %+.1f%% [%+.1f, %+.1f] after %d rounds", comparison.verdict, *ends, comparison.rounds)
    end

    def target(text, met)
      @missed ||= !met
      puts "#{met ? "met   " : "MISSED"} #{text}"
    end
  end
end
