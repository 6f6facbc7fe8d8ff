# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # One round of memory: each variant alone, with the same actions, sampled on its way.
      class MemoryRound
        SAMPLES = 48 #: Integer
        # After the readings, this share of the actions is played once more between two full collections. Only then can
        # what is kept be told from garbage that awaits a major GC; forcing one earlier would change the curve.
        CHECK_SHARE = 0.25 #: Float

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @scenario: Traffic::Scenario?
        # @rbs @pilot: Pilot
        # @rbs @seed: Seed
        # @rbs @random: Random

        #: (Array[Staging::Slot], Traffic::Scenario?, Pilot, seed: Seed, attempt: Integer) -> void
        def initialize(slots, scenario, pilot, seed:, attempt:)
          @slots = slots
          @scenario = scenario
          @pilot = pilot
          @seed = seed
          @random = seed.random("attempt", attempt)
        end

        #: (Integer) -> Round
        def call(number)
          phases = Trials::Phases.new
          phases.round(@slots, number, warmup: @pilot.warmup) do
            trials = @slots.shuffle(random: @random).map do |slot|
              MemoryPilot::SUBJECTS.fetch(slot.workload.kind).open(slot, @scenario, seed: @seed, random: @random) { |subject| trial(subject) }
            end
            trials.tap { phases.finish("timed") }
          end
        end

        private

        #: (untyped) -> Trial
        def trial(subject)
          subject.play(@pilot.warmup)
          samples = [collected(subject, 0)]
          trial = subject.trial { watch(subject, samples) }
          ended = collected(subject, @pilot.actions)
          more = (@pilot.actions * CHECK_SHARE).ceil
          subject.play(more)
          trial.with(
            readings: trial.readings.merge(readings(samples, ended)), memory: samples.map { |sample| sample.except("pools") },
            collected: [samples.fetch(0), ended, collected(subject, @pilot.actions + more)]
          )
        end

        #: (untyped, Array[Hash[String, untyped]]) -> void
        def watch(subject, samples)
          (1..SAMPLES).map { |index| @pilot.actions * index / SAMPLES }.uniq.grep(1..).each do |at|
            Turns::TurnScheduler.check_memory
            subject.play(at - samples.fetch(-1).fetch("at"))
            samples << sample(subject, at)
          end
        end

        #: (untyped, Integer) -> Hash[String, untyped]
        def sample(subject, at) = Trials::MemorySampler.of(subject.tree, subject.ask("heap"), at:)

        #: (untyped, Integer) -> Hash[String, untyped]
        def collected(subject, at)
          subject.ask("collect")
          sample(subject, at)
        end

        # Sizes are as the actions left them. Slots are counted after a full collection, or garbage would count as live.
        #: (Array[Hash[String, untyped]], Hash[String, untyped]) -> Hash[String, Float]
        def readings(samples, ended)
          first, last = samples.fetch(0), samples.fetch(-1)
          found = last.slice("pss", "rss", "private", "outside_heap")
          return found.transform_values(&:to_f) unless ended["slots"]

          all, major = %w[gc_count major_gc_count].map { |name| last[name] - first[name] }
          slots = {"live_slots" => ended["live_slots"], "free_slots" => ended["slots"] - ended["live_slots"], "fragmentation" => 1 - ended["live_slots"].fdiv(ended["slots"])}
          found.merge(slots, {"minor_gc_count" => (all - major).fdiv(@pilot.actions), "major_gc_count" => major.fdiv(@pilot.actions)}).transform_values(&:to_f)
        end
      end
    end
  end
end
