# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Runs a command, and notes what it prints. What the pilot's runs have printed serves as the first.
      class WorkPlayer
        # @rbs @stage: SameWork::Stage
        # @rbs @masks: Work::Masks
        # @rbs @from_pilot: Hash[String, Work::Transcript]

        #: (Array[Staging::Slot], SameWork::Stage, masks: Work::Masks) -> void
        def initialize(slots, stage, masks:)
          @stage = stage
          @masks = masks
          @from_pilot = slots.to_h { |slot| [slot.name, transcript_of(slot)] }
        end

        #: (Array[String], run: Integer) -> Hash[String, Work::Transcript]
        def play(variants, run:)
          return @from_pilot if run.zero?

          @stage.play(variants, run:, effects: false) do |attempt|
            attempt.one_by_one.map do |part|
              CommandRun.new(part).call
              transcript_of(part.slots.fetch(0))
            end
          end
        end

        private

        #: (Staging::Slot) -> Work::Transcript
        def transcript_of(slot)
          text = without_metrics(CommandOutput.text_in(slot), slot.workload.extracts)
          value = Work::Checksums.needed_for?(text) ? @masks.checksums_of(text) : text
          Work::Transcript.new(deeds: [Work::Deed.new(action: slot.workload.unit, effects: Work::Effects.new(value:))])
        end

        # A figure that is extracted is expected to differ. The rest of its match stays.
        #: (String, Array[Extract]) -> String
        def without_metrics(text, extracts)
          extracts.reduce(text) do |rest, extract|
            rest.gsub(Regexp.new(extract.pattern)) do |match|
              figure = Regexp.last_match(1) || match
              match.sub(figure, "[#{extract.name}]")
            end
          end
        end
      end
    end
  end
end
