# frozen_string_literal: true

module Railgauge
  # Builds runs in memory mode from made-up programs, by the real procedure of a trial.
  module MemoryRuns
    MB = 1024.0 * 1024

    # A program whose sizes are functions of the actions that it has played. It is its own subject, probe and tree.
    # `objects` counts slots of 40 bytes, `contents` is what they hold, and `native` all else that is resident.
    # `garbage` is resident until the first collection after the trial, and then stays as it was.
    class Program
      NOTHING = ->(_) { 0 }
      DEFAULTS = {objects: NOTHING, contents: NOTHING, native: NOTHING, garbage: NOTHING, jit: NOTHING}.freeze

      attr_reader :played

      def initialize(name, random, noise: 0, shares_contents: false, **sizes)
        @name = name
        @random = random
        @noise = noise
        @shares_contents = shares_contents
        @sizes = DEFAULTS.merge(sizes)
        @played = 0
      end

      def program = self

      def probe = self

      def rescan = self

      def play(count) = @played += count

      def trial
        yield
        Trial.new(variant: @name, readings: {})
      end

      def collect_garbage
        @collected_at ||= @played if @played.positive?
      end

      def content_bytes = (size(:contents) + Runs.normal(@random) * @noise).round

      def sizes
        held = 40 * size(:objects) + (@shares_contents ? 0 : size(:contents)) + size(:native) + size(:jit)
        bytes = (100 * MB + held + @sizes.fetch(:garbage).call(@collected_at || @played)).round
        # PSS and RSS move with what other processes map.
        mapped = @random.rand(200_000)
        {1 => ProcessMemory.new(pss: bytes + mapped, rss: bytes + 3 * mapped, private: bytes, anonymous: bytes)}
      end

      def heaps
        slots = 1000 + size(:objects)
        pools = [HeapPool.new(slot_bytes: 40, slots:, live_slots: slots)]
        counts = {slots:, live_slots: slots, gc_count: 0, major_gc_count: 0}
        [ProbeClient::HeapReport.new(pid: 1, heap: 40 * slots, jit: size(:jit), pools:, **counts)]
      end

      private

      def size(part) = @sizes.fetch(part).call(@played).round
    end

    module_function

    # A string of 400 bytes for each action, up to that many.
    def strings(most = Float::INFINITY)
      {objects: ->(at) { [at, most].min }, contents: ->(at) { 400 * [at, most].min }}
    end

    def trial(name = "one", actions: 4000, check_actions: 8 * actions, random: Random.new(1), **program)
      pilot = Pilot.new(workload: "forum", schedule: "isolated", actions:, warmup: 0, check_actions:)
      Measuring::Modes::MemoryTrial.new(Program.new(name, random, **program), pilot).call
    end

    # `programs` holds, by variant, the arguments of its trials.
    def run(programs, rounds: 3, seed: 1, **settings)
      random = Random.new(seed)
      of_trials(programs.keys, rounds:, **settings) { |name| trial(name, random:, **programs.fetch(name)) }
    end

    # The block gives a variant's next trial.
    def of_trials(variants, rounds:, kind: "app", primary: ["pss"], **settings)
      run = Runs.build(rounds:, variants:, primary:, max_rounds: [rounds, 2].max, exact_rounds: true, **settings) { {} }
      sampled = run.rounds.map { |round| round.with(trials: variants.map { |name| yield(name) }) }
      workloads = run.experiment.workloads.map { |workload| workload.with(kind:, mode: "memory") }
      run.with(rounds: sampled, plan: run.plan.with(experiment: run.experiment.with(workloads:)))
    end
  end
end
