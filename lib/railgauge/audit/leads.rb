# frozen_string_literal: true

module Railgauge
  module Audit
    # Asks each kind for its leads.
    module Leads
      # @rbs!
      #   interface _Kind
      #     def leads: () -> Array[Lead]
      #   end
      #   interface _KindClass
      #     def new: (Evidence) -> _Kind
      #   end

      KINDS = [
        Kinds::RepeatedQueries,
        Kinds::MissingIndexes,
        Kinds::PartialLoops,
        Kinds::LoadedRows,
        Kinds::Memory,
        Kinds::Others,
        Kinds::HotSpots
      ].freeze #: Array[_KindClass]

      # A hot spot says nothing new in a file that has a lead of its own.
      #: (Evidence) -> Array[Lead]
      def self.of(evidence)
        all = KINDS.flat_map { |kind| kind.new(evidence).leads }
        hot_spots, explained = all.partition { |lead| lead.code == Kinds::HotSpots::CODE }
        leads = explained + hot_spots.reject { |lead| explained.any? { |other| other.file == lead.file } }
        leads.map { |lead| lead.with(message: System::Masking::Known.scrub(lead.message)) }
      end
    end
  end
end
