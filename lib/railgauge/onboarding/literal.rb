# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Writes data as Ruby source in which text stays text.
    module Literal
      # A piece of source to leave as it is.
      class Code < Value
        attr_reader :source #: String
      end

      #: (untyped) -> String
      def self.of(value)
        case value
        when Code then value.source
        when Hash then "{#{value.map { |key, inner| "#{key.to_s.b.match?(/\A[a-z_]\w*\z/i) ? "#{key}:" : "#{of(key)} =>"} #{of(inner)}" }.join(", ")}}"
        when Array then "[#{value.map { |inner| of(inner) }.join(", ")}]"
        when String then value.scrub.dump
        when Float then value.finite? ? value.to_s : "nil"
        else value.inspect
        end
      end

      # Matches this path whatever the numbers in it.
      #: (String) -> String
      def self.path_pattern(path) = "%r{\\A#{Regexp.escape(Traffic::Target.escape(path)).gsub(/(?<=\/)\d+/) { "\\d+" }}\\z}"
    end
  end
end
