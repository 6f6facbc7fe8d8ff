# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Plays untimed blocks of iterations to scripts that are alive together, until they have shown how to measure them.
      class ScriptRehearsal
        BLOCK_SECONDS = 0.06 #: Float
        # YJIT and ZJIT compile a block at its 30th call, and it looks steady until then.
        LEAST_JIT_ITERATIONS = 40 #: Integer
        # These are for each variant.
        LEAST_SLOW_JIT_SECONDS = 10.0 #: Float
        MOST_SECONDS = 20.0 #: Float
        # A script that uses this much more CPU than wall time, and a tick of the kernel's accounts, needs several cores.
        PARALLEL = 1.15 #: Float
        TICK_SECONDS = 0.015 #: Float

        # The wall seconds of the slowest variant's iteration.
        attr_reader :iteration_seconds #: Float
        attr_reader :parallel #: bool

        # @rbs @scripts: Array[ScriptProcess]
        # @rbs @random: Random
        # @rbs @turns: Turns::TurnScheduler
        # @rbs @blocks: Array[Array[Trials::Tally]]
        # @rbs @readings: Array[Array[Hash[String, untyped]]]
        # @rbs @played: Array[Integer]
        # @rbs @total: Integer
        # @rbs @seconds: Float
        # @rbs @spent: Array[Float]

        #: (Array[ScriptProcess], Random) -> void
        def initialize(scripts, random)
          @scripts = scripts
          @random = random
          @turns = Turns::TurnScheduler.new(scripts, random:, quiet_seconds: 0.0)
          @blocks = []
          @readings = []
          @played = []
          @total = 0
          @seconds = 0.0
          @spent = scripts.map { 0.0 }
          @iteration_seconds = Float::INFINITY
          @parallel = false
        end

        # The first two blocks are not held to one core, and the second shows whether a script needs more.
        #: () -> Array[Pilots::PilotObservation]
        def call
          play_block while @blocks.empty?
          @parallel = parallel_during? { play_block }
          jit = @scripts.map(&:prove).any? { |proof| proof["jit"] != "off" }
          ScriptRound.placing(@scripts, @random, parallel:) { play_block until enough?(jit) }
          @scripts.each_index.map { |index| sighting(index) }
        end

        private

        #: () -> Workload
        def workload = @scripts.fetch(0).slot.workload

        #: () { () -> void } -> bool
        def parallel_during?
          before = @scripts.map { |script| own_cpu_seconds(script) }
          spent = @spent.dup
          yield
          @scripts.each_with_index.any? { |script, index| own_cpu_seconds(script) - before.fetch(index) > (@spent.fetch(index) - spent.fetch(index)) * PARALLEL + TICK_SECONDS }
        end

        #: (bool) -> bool
        def enough?(jit)
          return true if workload.warmup

          patience = Trials::BackgroundJit.patience(@scripts.map(&:slot))
          return true if @seconds > MOST_SECONDS * patience && @blocks.size >= Analysis::Warmup::FEWEST_BLOCKS
          return false if (jit && @total < LEAST_JIT_ITERATIONS) || (patience > 1 && @seconds < LEAST_SLOW_JIT_SECONDS)

          !settled_blocks.nil?
        end

        # One quick iteration says little of the next million, so blocks grow by steps, and count only at their full size.
        #: () -> void
        def play_block
          wanted = (BLOCK_SECONDS / iteration_seconds).ceil
          size = wanted.clamp(1, [@total * 16, 1].max)
          started = System::Clock.now
          results = Pace.for([iteration_seconds, 1.0].min.to_f).play(@turns, size)
          Trials::BackgroundJit.await(@scripts)
          @seconds += (System::Clock.now - started) / @scripts.size
          @total += size
          @spent = results.each_with_index.map { |(_, turns), index| [@spent.fetch(index), Turn.seconds(turns), *turns.map(&:loop_seconds)].sum(0.0) }
          @iteration_seconds = results.map { |tally, _| Stats::Descriptive.mean(tally.durations) }.max.to_f
          record(results.map(&:first)) if size * iteration_seconds > BLOCK_SECONDS / 4
        end

        #: (Array[Trials::Tally]) -> void
        def record(tallies)
          @blocks << tallies
          @played << @total
          @readings << @scripts.map { |script| script.ask("jit").merge(script.ask("counters")) }
        end

        #: (ScriptProcess) -> Float
        def own_cpu_seconds(script)
          tree = script.rescan
          reaped = script.slot.launch.slow_jit? ? 0.0 : tree.reaped_cpu_seconds
          tree.pids.reduce(tree.cpu_seconds.to_f + reaped) { |left, pid| left - System::Pinning.background_seconds(pid) }
        end

        #: () -> Integer?
        def settled_blocks
          durations = @scripts.each_index.map { |index| @blocks.map { |tallies| tallies.fetch(index).durations } }
          Analysis::Warmup.new(durations, code_bytes: @scripts.each_index.map { |index| @readings.filter_map { |each| each.fetch(index)["code_bytes"] } }).blocks
        end

        #: (Integer) -> Pilots::PilotObservation
        def sighting(index)
          script = @scripts.fetch(index)
          settled = settled_blocks
          Pilots::PilotObservation.new(
            variant: script.name, setup: script.slot.setup(script.prove), curve: @blocks.map { |tallies| Stats::Descriptive.mean(tallies.fetch(index).durations).round(12).to_f },
            warmup: workload.warmup || (settled ? @played.fetch(settled - 1) : @total / 2), settled: !(workload.warmup || settled).nil?,
            turn_seconds: iteration_seconds, collections_per_action: collections_per_iteration(index),
            never_idle: @turns.never_idle.include?(script) && !script.slot.launch.slow_jit?
          )
        end

        #: (Integer) -> Float
        def collections_per_iteration(index)
          first, last = @readings.values_at(0, -1).map { |each| each&.fetch(index)&.[]("gc_count").to_f }
          (last.to_f - first.to_f) / [@total - @played.fetch(0), 1].max
        end
      end
    end
  end
end
