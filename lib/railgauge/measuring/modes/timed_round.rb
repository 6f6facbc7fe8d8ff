# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # One round of an app or a script: fresh processes, the same warm-up, then the same timed actions.
      class TimedRound
        # With a fixed length, every round would meet the GC in the same phase, and its luck would pass for a
        # difference.
        WARMUP_SPREAD = 1.0..1.5 #: Range[Float]

        # @rbs @launcher: _Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @pilot: Pilot
        # @rbs @phases: Trials::Phases
        # @rbs @warmup: Integer
        # @rbs @action_names: Array[String]
        # @rbs @audit: Backlog::Audit
        # @rbs @major_seconds: Array[Float] -- of the collection in each program's warm-up

        #: (_Launcher, Trials::Attempt, Pilot) -> void
        def initialize(launcher, attempt, pilot)
          @launcher = launcher
          @attempt = attempt
          @pilot = pilot
          @phases = Trials::Phases.new
          @warmup = (pilot.warmup * attempt.seed.random("warmup").rand(WARMUP_SPREAD)).round + gc_phase
          @action_names = []
          @audit = Backlog::Audit.new(attempt.slots)
          @major_seconds = []
        end

        #: (Integer) -> Round
        def call(number)
          groups = @attempt.shuffled.groups(isolated: @pilot.schedule == "isolated")
          trials = groups.flat_map { |group| measure(group) }
          round = @phases.round_of(@attempt, trials, number:, warmup: @warmup)
          round.with(action_names: @action_names)
        end

        private

        # A timed span that starts anywhere in the GC's period holds its fair share of collections, on average.
        #: () -> Integer
        def gc_phase
          period = @pilot.gc_period
          period ? @attempt.seed.random("gc phase").rand(period) : 0
        end

        #: (Trials::Attempt) -> Array[Trial]
        def measure(group)
          @launcher.launch(group, @pilot) do |load|
            @phases.finish("boot")
            trials = load.on_cores(group.seed.random("core")) { time(load, warmup_seconds: warm_up(load)) }
            @audit.finish(trials) { load.finish }
          end
        ensure
          @phases.finish("readings")
        end

        # Ruby's limits for a major GC date from some moment of the boot, so one falls due at a fixed age that differs
        # between variants for no reason that lasts. In one variant's timed span alone it would pass for some percent,
        # in every round. A collection in the warm-up sets the limits from the warm heap.
        #: (_Load) -> Array[Float]
        def warm_up(load)
          before_collection = load.warm_up(@pilot.warmup)
          @major_seconds = load.programs.map { |program| Trials::FullCollection.time(program) } if @warmup.positive?
          @audit.start(load.programs)
          after_collection = load.play(@warmup - @pilot.warmup)
          @phases.finish("warmup")
          before_collection.each_with_index.map { |seconds, index| seconds + after_collection.fetch(index) }
        end

        #: (_Load, warmup_seconds: Array[Float]) -> Array[Trial]
        def time(load, warmup_seconds:)
          load.start_meters
          @phases.finish("readings")
          load.play_timed(@pilot.actions)
          @phases.finish("timed")
          @action_names = load.action_names
          trials = load.trials(warmup_seconds:)
          trials.map.with_index { |trial, index| with_major_seconds(trial, @major_seconds[index]) }
        end

        #: (Trial, Float?) -> Trial
        def with_major_seconds(trial, seconds)
          seconds ? trial.with(diagnostics: trial.diagnostics.merge("major_gc_seconds" => seconds)) : trial
        end
      end
    end
  end
end
