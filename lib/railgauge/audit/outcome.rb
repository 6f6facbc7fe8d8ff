# frozen_string_literal: true

module Railgauge
  module Audit
    # What became of one lead, or of all fixes together.
    class Outcome < Value
      defaults lead: nil, patch: nil, result: nil, mix: nil, reason: nil, writes: []

      attr_reader :lead #: Lead?
      attr_reader :patch #: PatchFile?
      # The last measurement of its patch.
      attr_reader :result #: Search::StepResult?
      # If that was of one action alone, the one of the whole mix.
      attr_reader :mix #: Search::StepResult?
      # Why it is no fix.
      attr_reader :reason #: String?
      # Of an index, the time of each action that writes to its table.
      attr_reader :writes #: Array[[String, Comparison]]

      #: () -> bool
      def fix? = reason.nil?

      # The only one that its comparison is of.
      #: () -> String?
      def action = (lead&.action if mix)

      #: () -> Comparison?
      def comparison = result&.overall&.primary&.first

      #: () -> Comparison?
      def mix_comparison = (mix || result)&.overall&.primary&.first
    end
  end
end
