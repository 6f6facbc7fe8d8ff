# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # A route's path as code for a scenario, with the `records` that fill it.
      class Path < Value
        defaults records: {}, skew: nil

        # The text before, between and after the values of a record.
        attr_reader :pieces #: Array[String]
        # The Ruby of its one list, by name. Empty if the path is fixed.
        attr_reader :records #: Hash[String, String]
        attr_reader :skew #: Float?

        # Ruby that draws its record.
        #: () -> String
        def draw = "user.record(:#{records.keys.fetch(0)}#{", skew: #{skew&.round(2)}" if skew})"

        # Ruby for the path. Several paths share a record by naming the variable that holds it.
        #: (?String?) -> String
        def code(variable = nil)
          return Literal.of(pieces.fetch(0)) if pieces.one?

          record = variable || draw
          return "\"#{pieces.map { |piece| Literal.of(piece)[1..-2] }.join("\#{#{record}}")}\"" if pieces.size == 2

          "format(#{Literal.of(pieces.map { |piece| piece.gsub("%", "%%") }.join("%s"))}, *#{record})"
        end
      end
    end
  end
end
