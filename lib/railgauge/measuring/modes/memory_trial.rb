# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # Plays a trial's actions to one program, and samples its memory on the way.
      class MemoryTrial
        SAMPLES = 48 #: Integer

        # @rbs @subject: _Subject
        # @rbs @pilot: Pilot
        # @rbs @actions: Integer
        # @rbs @samples: Array[MemorySample]

        #: (_Subject, Pilot) -> void
        def initialize(subject, pilot)
          @subject = subject
          @pilot = pilot
          @actions = pilot.actions
          @samples = []
        end

        #: (?seeks_holders: bool) -> Trial
        def call(seeks_holders: false)
          @subject.play(@pilot.warmup)
          @subject.program.probe.collect_garbage
          @samples = [sample(at: 0)]
          throttling = Trials::Throttling.new
          trial = @subject.trial { throttling.watch { play_and_sample } }
          collected = MemoryCheck.new(@subject, @pilot, @samples).call
          at_end = collected.fetch(Analysis::Memory::Curve::FINISH)
          sampled = trial.with(
            readings: trial.readings.merge(size_readings, heap_readings(at_end)),
            diagnostics: trial.diagnostics.merge(throttling.diagnostics),
            memory: @samples.map { |sample| sample.with(pools: nil).to_stored },
            collected: collected.map(&:to_stored)
          )
          judged = Analysis::Memory::Retention.added_to(sampled)
          seeks_holders ? with_holders(judged) : judged
        end

        private

        # The walks come after all readings, which they would disturb. So the trial stands even if they fail.
        #: (Trial) -> Trial
        def with_holders(trial)
          retention = Analysis::Memory::Retention.of(trial)
          return trial unless retention && retention.bytes >= Metric::LEAST_GROWTH_BYTES

          search = HolderSearch.new(@subject.program) { |count| @subject.play(count) }
          trial.with(holders: search.call(MemoryCheck.batch_actions(@actions), lengthening_seconds: 0.0))
        rescue MeasureError
          trial
        end

        #: () -> void
        def play_and_sample
          stops = (0..SAMPLES).map { |index| @actions * index / SAMPLES }.uniq
          stops.each_cons(2) do |pair|
            Trials::FreeMemory.check
            @subject.play(pair.fetch(1) - pair.fetch(0))
            @samples << sample(at: pair.fetch(1))
          end
        end

        #: (at: Integer) -> MemorySample
        def sample(at:) = Trials::MemorySampler.read(@subject.program, at:)

        # As the actions left them.
        #: () -> Hash[String, Float]
        def size_readings
          last = @samples.fetch(-1)
          sizes = {"pss" => last.pss, "rss" => last.rss, "private" => last.private, "outside_heap" => last.outside_heap}
          sizes.compact.transform_values(&:to_f)
        end

        # Slots are counted after a full collection, or garbage would count as live.
        #: (MemorySample) -> Hash[String, Float]
        def heap_readings(collected)
          return {} unless collected.slots

          slots = collected.slots.to_f
          live_slots = collected.live_slots.to_f
          collections = growth_of(&:gc_count)
          major_collections = growth_of(&:major_gc_count)
          {
            "live_slots" => live_slots,
            "free_slots" => slots - live_slots,
            "fragmentation" => 1 - live_slots / slots,
            "minor_gc_count" => (collections - major_collections) / @actions,
            "major_gc_count" => major_collections / @actions
          }
        end

        #: () { (MemorySample) -> Integer? } -> Float
        def growth_of = yield(@samples.fetch(-1)).to_f - yield(@samples.fetch(0)).to_f
      end
    end
  end
end
