# frozen_string_literal: true

module Railgauge
  module Measuring
    module SameWork
      # Where programs are played for the check of their work: it gives the attempts that start them.
      class Stage
        # @rbs @slots: Array[Staging::Slot]
        # @rbs @data: Staging::DataProvisioner
        # @rbs @seed: Seed
        # @rbs @isolated: bool
        # @rbs @watch: ChangeWatch?
        # @rbs @watching: ChangeWatch? -- the same, in the run that it watches

        #: (Array[Staging::Slot], Staging::DataProvisioner, seed: Seed, isolated: bool, watch: ChangeWatch?) -> void
        def initialize(slots, data, seed:, isolated:, watch:)
          @slots = slots
          @data = data
          @seed = seed
          @isolated = isolated
          @watch = watch
          @watching = nil
        end

        # Gives a transcript for each variant. The first run also shows what the changes between revisions do.
        # @rbs variants: Array[String]
        # @rbs run: Integer
        # @rbs effects: bool -- whether the probe is to note what the programs do beside their replies
        # @rbs &block: (Trials::Attempt) -> Array[Work::Transcript] -- plays variants that may be alive together
        # @rbs return: Hash[String, Work::Transcript]
        def play(variants, run:, effects:, &block)
          watch = @watching = (@watch if run.zero? && @watch&.any?)
          return play_groups(variants, run:, effects:, &block) unless watch

          watch.around { play_groups(variants, run:, effects:, &block) }
        end

        # For a program of the run that is being played.
        #: (_Program) -> EffectLog
        def log_of(program) = EffectLog.new(program, trail: @watching&.follow(program))

        # Whether more steps are worth playing, since none so far has run any line of some change.
        #: () -> bool
        def waiting? = @watching&.waiting? || false

        private

        # @rbs variants: Array[String]
        # @rbs run: Integer
        # @rbs effects: bool
        # @rbs &: (Trials::Attempt) -> Array[Work::Transcript]
        # @rbs return: Hash[String, Work::Transcript]
        def play_groups(variants, run:, effects:)
          by_name = @slots.to_h { |slot| [slot.name, slot] }
          slots = by_name.fetch_values(*variants)
          slots.each do |slot|
            of_watch = @watching&.settings_for(slot) || ProbeClient::ProbeSettings.new
            slot.recorder_settings = settings_for(run, effects:) + of_watch
          end
          attempt = Trials::Attempt.new(slots:, seed: @seed, random: @seed.random("work", run))
          transcripts = attempt.groups(isolated: @isolated).flat_map { |group| @data.retry_with_copies { yield group } }
          variants.each_with_index.to_h { |name, index| [name, transcripts.fetch(index)] }
        ensure
          @slots.each do |slot|
            slot.recorder_settings = ProbeClient::ProbeSettings.new
            slot.witness = nil
          end
        end

        # After the first run, a variant and its baseline draw the same from `rand`, and each run draws something else.
        #: (Integer, effects: bool) -> ProbeClient::ProbeSettings
        def settings_for(run, effects:)
          work_seed = @seed.derive("rand", run).number if run.positive?
          gems_differ = @slots.map { |slot| slot.gems.versions }.uniq.size > 1
          settings = {"work" => effects || nil, "work_seed" => work_seed, "gems_differ" => gems_differ}
          ProbeClient::ProbeSettings.of(settings)
        end
      end
    end
  end
end
