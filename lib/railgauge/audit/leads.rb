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
        Kinds::Others
      ].freeze #: Array[_KindClass]

      #: (Evidence) -> Array[Lead]
      def self.of(evidence)
        leads = KINDS.flat_map { |kind| kind.new(evidence).leads }
        leads.map { |lead| lead.with(message: System::Masking::Known.scrub(lead.message)) }
      end
    end
  end
end
