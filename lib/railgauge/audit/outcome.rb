# frozen_string_literal: true

module Railgauge
  module Audit
    # What became of one lead, or of all fixes together.
    class Outcome < Value
      defaults lead: nil, patch: nil, result: nil, reason: nil, faint: false, writes: []

      attr_reader :lead #: Lead?
      attr_reader :patch #: PatchFile?
      # The last measurement of its patch.
      attr_reader :result #: Search::StepResult?
      # Why it is no fix.
      attr_reader :reason #: String?
      # Whether that is only the size of its gain.
      attr_reader :faint #: bool
      # Of an index, the time of each action that writes to its table.
      attr_reader :writes #: Array[[String, Comparison]]

      #: () -> bool
      def fix? = reason.nil?

      #: () -> Comparison?
      def comparison = result&.overall&.primary&.first
    end
  end
end
