# frozen_string_literal: true

module Railgauge
  module Measuring
    module Counts
      # The untimed passes of one round: fresh processes play its actions again, for the metrics that were asked for.
      class Passes
        # Those of a row share their processes, in this order, since one may leave hooks that the next would count.
        TABLE = [[Pauses, Instructions, Bytes], [JitStats]].freeze #: Array[Array[singleton(Counter)]]

        # @rbs @launcher: _Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @pilot: Pilot

        #: (_Launcher, Trials::Attempt, Pilot) -> void
        def initialize(launcher, attempt, pilot)
          @launcher = launcher
          @attempt = attempt
          # Nothing is timed between turns, so no quiet window is needed.
          @pilot = pilot.with(quiet_seconds: 0.0)
        end

        # Takes the names of metrics.
        #: (Round, Array[String]) -> Round
        def add_to(round, metrics)
          rows = TABLE.map { |row| row.select { |kind| kind.metrics.intersect?(metrics) } }
          rows.reduce(round) { |counted, kinds| with_pass(counted, kinds) }
        end

        private

        #: (Round, Array[singleton(Counter)]) -> Round
        def with_pass(round, kinds)
          slots = @attempt.slots.select { |slot| kinds.any? { |kind| kind.suits?(slot.launch, setup_of(slot)) } }
          return round if slots.empty?

          started_at = System::Clock.now
          groups = @attempt.with(slots:).groups(isolated: @pilot.schedule == "isolated")
          counted = with_flags(slots, kinds) { groups.flat_map { |group| play(group, kinds, warmup: round.warmup) } }
          seconds = round.phases.fetch("counts", 0.0) + System::Clock.now - started_at
          trials = round.trials.map { |trial| counted.reduce(trial) { |so_far, readings| so_far.with_own(readings) } }
          round.with(trials:, phases: round.phases.merge("counts" => seconds.round(4).to_f))
        end

        # The programs get as old as those of the round, and have the same full collection on the way.
        #: (Trials::Attempt, Array[singleton(Counter)], warmup: Integer) -> Array[Hash[String, Hash[String, Float]]]
        def play(group, kinds, warmup:)
          @launcher.launch(group, @pilot) do |load|
            load.warm_up(@pilot.warmup)
            load.programs.each { |program| program.probe.collect_garbage } if warmup.positive?
            load.play(warmup - @pilot.warmup)
            kinds.map { |kind| Count.new(load, @pilot).readings(kind, actions: @pilot.actions) }
          end
        end

        #: [T] (Array[Staging::Slot], Array[singleton(Counter)]) { () -> T } -> T
        def with_flags(slots, kinds)
          usual = slots.to_h { |slot| [slot, slot.launch] }
          begin
            usual.each do |slot, launch|
              slot.launch = launch.with_flags(kinds.flat_map { |kind| kind.flags_for(launch, setup_of(slot)) })
            end
            yield
          ensure
            usual.each { |slot, launch| slot.launch = launch }
          end
        end

        #: (Staging::Slot) -> Setup?
        def setup_of(slot) = @pilot.setup_of(slot.name)
      end
    end
  end
end
