# frozen_string_literal: true

module Railgauge
  module Config
    # A number with its unit, such as `500ms` or `2.5%`. Each conversion gives nil for a unit of another kind.
    class Quantity < Value
      DECIMAL = /(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2})?/ #: Regexp
      PATTERN = /\A(?<amount>#{DECIMAL}) ?(?<unit>[a-zμ]*|%)\z/ #: Regexp

      # Field#word turns the micro sign into this Greek letter.
      SECONDS = {
        "us" => 1 / 1_000_000r, "μs" => 1 / 1_000_000r,
        "" => 1r, "s" => 1r, "ms" => 1 / 1000r, "m" => 60r, "min" => 60r, "h" => 3600r
      }.freeze #: Hash[String, Rational]

      MEGABYTE = 1024r * 1024 #: Rational
      GIGABYTE = MEGABYTE * 1024 #: Rational
      BYTES = {
        "" => MEGABYTE, "m" => MEGABYTE, "mb" => MEGABYTE, "mib" => MEGABYTE,
        "g" => GIGABYTE, "gb" => GIGABYTE, "gib" => GIGABYTE
      }.freeze #: Hash[String, Rational]

      FRACTIONS = {"" => 1r, "%" => 1 / 100r}.freeze #: Hash[String, Rational]

      # A Rational keeps `2.9%` equal to `0.029`.
      attr_reader :amount #: Rational
      attr_reader :unit #: String

      #: (String) -> Quantity?
      def self.parse(word)
        match = word.match(PATTERN)
        return unless match

        digits = match[:amount].to_s.sub(/\A\./, "0.")
        new(amount: digits.to_r, unit: match[:unit].to_s)
      end

      #: () -> bool
      def bare? = unit.empty?

      #: () -> Rational?
      def seconds = convert(SECONDS)

      #: () -> Rational?
      def bytes = convert(BYTES)

      #: () -> Rational?
      def fraction = convert(FRACTIONS)

      private

      #: (Hash[String, Rational]) -> Rational?
      def convert(factors)
        factor = factors[unit]
        amount * factor if factor
      end
    end
  end
end
