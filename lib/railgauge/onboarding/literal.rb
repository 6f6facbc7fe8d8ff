# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Writes data as Ruby source in which text stays text.
    module Literal
      # @rbs!
      #   type data = Code | String | Integer | Float | bool | nil | Array[data] | Hash[String, data]

      # A piece of source to leave as it is.
      class Code < Value
        attr_reader :source #: String
      end

      #: (data) -> String
      def self.of(data)
        case data
        when Code then data.source
        when Hash then "{#{data.map { |key, inner| pair(key, inner) }.join(", ")}}"
        when Array then "[#{data.map { |inner| of(inner) }.join(", ")}]"
        when String then data.scrub.dump
        when Float then data.finite? ? data.to_s : "nil"
        else data.inspect
        end
      end

      # A string that holds Ruby, in the quotes that leave it easiest to read.
      #: (String) -> String
      def self.ruby(code) = (code.include?('"') && code.match?(/\A[ -&(-\[\]-~]*\z/)) ? "'#{code}'" : of(code)

      # Matches this path whatever the numbers in it.
      #: (String) -> String
      def self.path_pattern(path)
        exact = Regexp.escape(Traffic::Target.escape(path))
        any_numbers = exact.gsub(%r{(?<=/)\d+}) { "\\d+" }
        "%r{\\A#{any_numbers}\\z}"
      end

      #: (String, data) -> String
      def self.pair(key, data)
        label = key.b.match?(/\A[a-z_]\w*\z/i) ? "#{key}:" : "#{of(key)} =>"
        "#{label} #{of(data)}"
      end
      private_class_method :pair
    end
  end
end
