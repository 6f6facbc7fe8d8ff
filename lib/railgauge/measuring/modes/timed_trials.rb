# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # The trials of one round: every program gets the same warm-up, and then the same timed actions.
      class TimedTrials
        # With a fixed length, every round would meet the GC in the same phase, and its luck would pass for a
        # difference.
        WARMUP_SPREAD = 1.0..1.5 #: Range[Float]

        # It is to watch the timed span.
        attr_writer :warden_meter #: Trials::WardenMeter?

        # @rbs @attempt: Trials::Attempt
        # @rbs @pilot: Pilot
        # @rbs @phases: Trials::Phases
        # @rbs @age: Integer
        # @rbs @tail: Integer -- the actions between the warm-up's collection and the timed ones
        # @rbs @action_names: Array[String]
        # @rbs @audit: Backlog::Audit
        # @rbs @major_seconds: Array[Float] -- of the collection in each program's warm-up

        # `age` is the actions that the programs have played already, which count as warm-up.
        #: (Trials::Attempt, Pilot, phases: Trials::Phases, ?age: Integer) -> void
        def initialize(attempt, pilot, phases:, age: 0)
          @attempt = attempt
          @pilot = pilot
          @phases = phases
          @age = age
          @tail = (pilot.warmup * attempt.seed.random("warmup").rand(WARMUP_SPREAD)).round - pilot.warmup + gc_phase
          @action_names = []
          @audit = Backlog::Audit.new(attempt.slots)
          @major_seconds = []
          @warden_meter = nil
        end

        # Takes the seconds of each program's warm-up so far. Those that warm up together move to one core afterwards.
        #: (_Load, seconds_so_far: Array[Float]) -> Array[Trial]
        def measure(load, seconds_so_far:)
          seconds_together = load.warm_up(lacking_warmup) if @pilot.together
          trials = load.on_cores(@attempt.seed.random("core")) do
            parts = [seconds_so_far, seconds_together || load.warm_up(lacking_warmup), end_warm_up(load)]
            time(load, warmup_seconds: parts.transpose.map { |seconds| seconds.sum(0.0) })
          end
          @audit.finish(with_glance(trials, load)) { load.finish }
        end

        #: (Array[Trial], number: Integer) -> Round
        def round_of(trials, number:)
          round = @phases.round_of(@attempt, trials, number:, warmup: whole_warmup)
          round.with(action_names: @action_names)
        end

        private

        # A timed span that starts anywhere in the GC's period holds its fair share of collections, on average.
        #: () -> Integer
        def gc_phase
          period = @pilot.gc_period
          period ? @attempt.seed.random("gc phase").rand(period) : 0
        end

        #: () -> Integer
        def lacking_warmup = [@pilot.warmup - @age, 0].max

        #: () -> Integer
        def whole_warmup = @age + lacking_warmup + @tail

        # Ruby's limits for a major GC date from some moment of the boot, so one falls due at a fixed age that differs
        # between variants for no reason that lasts. In one variant's timed span alone it would pass for some percent,
        # in every round. A collection in the warm-up sets the limits from the warm heap.
        #: (_Load) -> Array[Float]
        def end_warm_up(load)
          programs = load.programs
          @major_seconds = programs.map { |program| Trials::FullCollection.time(program) } if whole_warmup.positive?
          @audit.start(programs)
          seconds = load.play(@tail)
          @phases.finish("warmup")
          seconds
        end

        #: (_Load, warmup_seconds: Array[Float]) -> Array[Trial]
        def time(load, warmup_seconds:)
          load.start_meters
          @phases.finish("readings")
          @warden_meter&.start
          load.play_timed(@pilot.actions)
          @warden_meter&.stop
          @phases.finish("timed")
          @action_names = load.action_names
          trials = load.trials(warmup_seconds:)
          trials.map.with_index { |trial, index| with_major_seconds(trial, @major_seconds[index]) }
        end

        #: (Array[Trial], _Load) -> Array[Trial]
        def with_glance(trials, load)
          return trials unless @attempt.glances

          @phases.finish("readings")
          readings = Counts::Count.new(load, @pilot).glance
          @phases.finish("counts")
          trials.map { |trial| trial.with_own(readings) }
        end

        #: (Trial, Float?) -> Trial
        def with_major_seconds(trial, seconds)
          seconds ? trial.with(diagnostics: trial.diagnostics.merge("major_gc_seconds" => seconds)) : trial
        end
      end
    end
  end
end
