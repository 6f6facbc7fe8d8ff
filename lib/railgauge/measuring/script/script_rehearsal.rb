# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Plays untimed blocks of iterations to scripts that are alive together, until they have shown how to measure
      # them.
      class ScriptRehearsal
        BLOCK_SECONDS = 0.06 #: Float
        # YJIT and ZJIT compile a block at its 30th call, and it looks steady until then.
        LEAST_JIT_ITERATIONS = 40 #: Integer
        # These two are for each variant.
        LEAST_SLOW_JIT_SECONDS = 10.0 #: Float
        MOST_SECONDS = 20.0 #: Float
        # A script that uses this much more CPU than wall time, and a tick of the kernel's accounts, needs several
        # cores.
        PARALLEL_RATIO = 1.15 #: Float
        TICK_SECONDS = 0.015 #: Float
        # Of seconds, in the stored curve.
        STORED_DIGITS = 12 #: Integer

        # The wall seconds of the slowest variant's iteration.
        attr_reader :iteration_seconds #: Float
        attr_reader :parallel #: bool

        # @rbs @attempt: Trials::Attempt -- with all variants
        # @rbs @scripts: Array[ScriptProcess]
        # @rbs @programs: Array[_Program]
        # @rbs @restless: Array[_Program]
        # @rbs @random: Random
        # @rbs @turns: Turns::WatchedTurns[ScriptProcess]
        # @rbs @log: Pilots::RehearsalLog
        # @rbs @boot_seconds: Float
        # @rbs @seconds: Float -- so far, for each variant

        #: (Array[ScriptProcess], Random, attempt: Trials::Attempt) -> void
        def initialize(scripts, random, attempt:)
          @attempt = attempt
          @scripts = scripts
          @programs = scripts.dup
          @random = random
          @turns = Turns::WatchedTurns.new(scripts, random:)
          @log = Pilots::RehearsalLog.new(@programs)
          @seconds = 0.0
          @iteration_seconds = Float::INFINITY
          @parallel = false
          @boot_seconds = (System::Clock.now - scripts.map(&:started_at).min.to_f) / scripts.size
        end

        # The first two full blocks are not held to one core, and the second shows whether a script needs more.
        #: () -> Array[Pilots::PilotObservation]
        def call
          play_block while @log.block_count.zero?
          @parallel = next_block_parallel? || @scripts.any? { |script| @turns.demand_of(script).parallel? }
          with_jit = @scripts.flat_map(&:prove).any? { |setup| setup.jit != "off" }
          ScriptGroup.on_cores(@scripts, @random, parallel:) { play_block until enough?(with_jit:) }
          @restless = Turns::RestWatch.restless(@programs)
          observations = @scripts.each_with_index.map { |script, index| observation_of(script, index, with_jit:) }
          Pilots::GcSurvey.new(@programs, @attempt).add_to(observations, age: @log.played) { |count| time_block(count) }
        end

        private

        #: () -> bool
        def next_block_parallel?
          cpu_before = @scripts.map { |script| own_cpu_seconds(script) }
          play_block.each_with_index.any? do |played, index|
            cpu_seconds = own_cpu_seconds(@scripts.fetch(index)) - cpu_before.fetch(index)
            wall_seconds = played.seconds + played.calibration_seconds
            cpu_seconds > wall_seconds * PARALLEL_RATIO + TICK_SECONDS
          end
        end

        # Without what a JIT's own threads and compilers have used.
        #: (ScriptProcess) -> Float
        def own_cpu_seconds(script)
          tree = script.rescan
          all_seconds = tree.cpu_seconds || 0.0
          all_seconds += tree.reaped_cpu_seconds unless script.slot.launch.slow_jit?
          tree.pids.reduce(all_seconds) { |left, pid| left - System::Pinning.background_seconds(pid) }
        end

        #: (with_jit: bool) -> bool
        def enough?(with_jit:)
          return true if @attempt.workload.warmup || @attempt.recalls?
          return true if @seconds > most_seconds && @log.enough_to_judge?
          return false if with_jit && @log.played < LEAST_JIT_ITERATIONS
          return false if Trials::BackgroundJit.among?(@programs) && @seconds < LEAST_SLOW_JIT_SECONDS
          return false unless @log.settled_after

          !(@attempt.primary.any? && @log.worth_watching?(usual:))
        end

        # The iterations of a usual span.
        #: () -> Float
        def usual = ScriptPilot::SPAN_SECONDS / iteration_seconds

        #: () -> Float
        def most_seconds = @attempt.allowance.for_pilot(MOST_SECONDS * Trials::BackgroundJit.patience(@programs))

        # One quick iteration says little of the next million, so blocks grow by steps, and count only near their full
        # size.
        #: () -> Array[PlayedTurns]
        def play_block
          most = [@log.played * 16, 1].max
          iterations = (BLOCK_SECONDS / iteration_seconds).ceil.clamp(1, most)
          played = time_block(iterations)
          tallies = played.map(&:tally)
          @iteration_seconds = tallies.map { |tally| Stats::Descriptive.mean(tally.durations) }.max.to_f

          full_size = iterations * iteration_seconds > BLOCK_SECONDS / 4
          full_size ? @log.record(tallies, actions: iterations) : @log.pass_over(tallies, actions: iterations)
          played
        end

        #: (Integer) -> Array[PlayedTurns]
        def time_block(iterations)
          pace = Pace.for([iteration_seconds, 1.0].min.to_f)
          started_at = System::Clock.now
          played = pace.play(@turns, iterations)
          Trials::BackgroundJit.await(@programs)
          @seconds += (System::Clock.now - started_at) / @scripts.size
          played
        end

        # Where the pilot gave up, half of it may end before the JIT's first work.
        #: (with_jit: bool) -> Integer
        def warmup(with_jit:)
          return @log.warmup if @log.known_warmup || !with_jit

          LEAST_JIT_ITERATIONS.clamp(@log.warmup, @log.played)
        end

        #: (ScriptProcess, Integer, with_jit: bool) -> Pilots::PilotObservation
        def observation_of(script, index, with_jit:)
          restless = @restless.include?(script) || @turns.never_idle.include?(index)
          Pilots::PilotObservation.new(
            variant: script.slot.name,
            setup: script.setup,
            curve: @log.curve(index, digits: STORED_DIGITS),
            warmup: warmup(with_jit:),
            settled: !@log.known_warmup.nil?,
            boot_seconds: @boot_seconds,
            turn_seconds: iteration_seconds,
            collections_per_action: @log.collections_per_action(index, after_blocks: 1),
            collection_seconds: @log.collection_seconds(index),
            enough_actions: @log.enough_actions(usual:),
            seconds_by_age: @log.seconds_by_age(index),
            never_idle: restless && !script.slot.launch.slow_jit?
          )
        end
      end
    end
  end
end
