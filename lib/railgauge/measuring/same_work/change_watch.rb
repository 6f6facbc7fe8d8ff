# frozen_string_literal: true

module Railgauge
  module Measuring
    module SameWork
      # Watches the first untimed pass for what the changes between revisions do: their queries, and their lines.
      class ChangeWatch
        # Of the latest pass that got to its end.
        attr_reader :traces #: Array[TracedChange]

        # @rbs @changes: Array[WatchedChange]
        # @rbs @places: Hash[String, Array[String]] -- by variant
        # @rbs @trails: Hash[String, Trail] -- by variant
        # @rbs @with_lines: bool

        # It must be made while the slots are as every trial finds them.
        #: (Experiment, Array[Staging::Slot]) -> void
        def initialize(experiment, slots)
          changes = Checks::CodeChange.among(experiment, slots).select { |change| change.paths.any? }
          @changes = changes.map { |change| WatchedChange.new(change) }
          watched = slots.select { |slot| changes_of(slot.name).any? }
          @places = watched.to_h { |slot| [slot.name, Staging::Revisions::OwnFiles.of(slot).flatten] }
          @trails = {}
          @traces = []
          @with_lines = @changes.any? { |change| change.paths.any? }
        end

        #: () -> bool
        def any? = @changes.any?

        #: (Staging::Slot) -> ProbeClient::ProbeSettings
        def settings_for(slot)
          paths = changes_of(slot.name).flat_map(&:paths).uniq
          changed_files = paths if @with_lines && paths.any?
          ProbeClient::ProbeSettings.of({"own_places" => @places[slot.name], "changed_files" => changed_files})
        end

        # The block plays all variants. Watched lines run several times slower, which must not fail the pass.
        #: () { () -> Hash[String, Work::Transcript] } -> Hash[String, Work::Transcript]
        def around
          @trails.clear
          played = [] #: Array[Hash[String, Work::Transcript]]
          opened = System::Platform.current.files_opened(@changes.flat_map(&:witnesses).uniq) { played << yield }
          @traces = traces_of(played.fetch(0), opened)
          played.fetch(0)
        rescue TrialFailure
          raise unless @with_lines

          @with_lines = false
          retry
        end

        # Nil for a program that is in no pair of revisions.
        #: (_Program) -> Trail?
        def follow(program)
          name = program.slot.name
          @trails[name] = Trail.new(program) if @places.key?(name)
        end

        # Whether some change has so far had none of its lines run. Variants that are still to be played have run none.
        #: () -> bool
        def waiting?
          unplayed = Work::Changes::Footprint.new(marks: {}, opened: [])
          footprints = @places.keys.to_h { |name| [name, @trails[name]&.footprint(opened: []) || unplayed] }
          @changes.any? { |change| change.unrun?(footprints) }
        end

        private

        #: (String) -> Array[WatchedChange]
        def changes_of(variant) = @changes.select { |change| change.variants.include?(variant) }

        #: (Hash[String, Work::Transcript], Array[String]?) -> Array[TracedChange]
        def traces_of(transcripts, opened)
          footprints = @trails.transform_values { |trail| trail.footprint(opened:) }
          steps = transcripts.values.fetch(0).deeds.map(&:action)
          actions = @trails.values.fetch(0).plays
          @changes.map { |change| change.trace(footprints, steps:, actions:) }
        end
      end
    end
  end
end
