# frozen_string_literal: true

module Railgauge
  module Checks
    # Finds revisions that differ in code, although no process of their trials ever opens a file that differs.
    #
    # The kernel is asked, and not the program. So it makes no difference whether a file is required, evaluated or
    # read, nor by which process, and the program runs nothing more than it would.
    class ChangeNotRun < Check
      # @rbs @changes: Array[CodeChange]?

      # @rbs override
      def around_pilot(slots)
        changes = changes_among(slots)
        pilots = [] #: Array[Pilot]
        loaded = loaded_among(changes) { pilots << yield }
        pilot = pilots.fetch(0)
        pilot.with(caveats: pilot.caveats + (changes - loaded).map(&:caveat))
      end

      # A pilot is short, and may have missed code that loads on first use. Such a round lifts the caveat.
      # @rbs override
      def around_round(slots, pilot)
        doubted = pilot.caveats.select { |caveat| caveat.code == Caveat::CHANGE_NOT_RUN }.map(&:variant)
        return yield if doubted.empty?

        changes = changes_among(slots).select { |change| doubted.include?(change.variant) }
        rounds = [] #: Array[Round]
        loaded = loaded_among(changes) { rounds << yield }
        rounds.fetch(0).with(changes_loaded: loaded.map(&:variant))
      end

      private

      #: (Array[Staging::Slot]) -> Array[CodeChange]
      def changes_among(slots) = @changes ||= CodeChange.among(@experiment, slots).select(&:needs_proof?)

      # Those that are loaded while the block runs. Where the system cannot tell, none is doubted.
      #: (Array[CodeChange]) { () -> void } -> Array[CodeChange]
      def loaded_among(changes, &block)
        opened = System::Platform.current.files_opened(changes.flat_map(&:witnesses).uniq, &block)
        changes.select { |change| opened.nil? || opened.intersect?(change.witnesses) }
      end
    end
  end
end
