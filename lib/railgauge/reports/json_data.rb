# frozen_string_literal: true

module Railgauge
  module Reports
    # Makes data fit for JSON, which has no NaN, no Infinity and no invalid UTF-8. One of them must not cost a report.
    module JsonData
      # These fields come first, as null if need be. Any other field of a Value is left out when it is nil.
      ALWAYS_WRITTEN = {
        Comparison => Json::COMPARISON_FIELDS,
        Analysis::Geomean => Analysis::Geomean.fields
      }.freeze #: Hash[singleton(Value), Array[Symbol]]

      # A copy with a hash for each Value, null for such numbers, and each key and string as the block gives it.
      #: (_ToJson) { (String) -> String } -> _ToJson
      def self.cleaned(value, &clean_text)
        case value
        when Value
          fields = value.to_h
          always_written = fields.slice(*ALWAYS_WRITTEN.fetch(value.class, []))
          cleaned(always_written.merge(fields.compact), &clean_text)
        when Hash then value.to_h { |key, inner| [clean_text.call(key.to_s), cleaned(inner, &clean_text)] }
        when Array then value.map { |inner| cleaned(inner, &clean_text) }
        when String then clean_text.call(value)
        when Float then value if value.finite?
        else value
        end
      end
    end
  end
end
