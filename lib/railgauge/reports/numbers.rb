# frozen_string_literal: true

module Railgauge
  module Reports
    # Writes numbers for people: three significant digits in a fitting unit.
    module Numbers
      # As `top` and `ps` have it.
      MB = 1_048_576.0 #: Float
      # For each of the metrics' units, the names and sizes of the units that it is written in, largest first.
      SCALES = {
        "s" => {"s" => 1.0, "ms" => 1e-3, "µs" => 1e-6, "ns" => 1e-9},
        "1/s" => {"/s" => 1.0},
        "share" => {"%" => 0.01},
        "B" => {"GB" => 1_073_741_824.0, "MB" => MB, "kB" => 1024.0, "B" => 1.0}
      }.freeze #: Hash[String, Hash[String, Float]]
      # From this part of a unit on, three digits round up to a whole one.
      NEARLY_ONE = 0.9995 #: Float
      MILLION = 1_000_000 #: Integer
      LARGEST_PERCENT = 9999 #: Integer

      # `like` picks the unit, so that values side by side can share one.
      #: (Float, String, ?like: Float) -> String
      def self.quantity(value, unit, like: value)
        name, size = scale(unit, like)
        "#{digits(value / size)} #{name}".rstrip
      end

      # The name and the size of the unit that suits a value.
      #: (String, Float) -> [String, Float]
      def self.scale(unit, value)
        scales = SCALES[unit]
        return ["", 1.0] unless scales
        # No clock here is good for nanoseconds, so "0 ns" would claim too much.
        return ["µs", scales.fetch("µs")] if unit == "s" && value.zero?

        smallest = scales.to_a.fetch(-1)
        scales.find { |_, size| value.abs >= size * NEARLY_ONE } || smallest
      end

      #: (Float) -> String
      def self.digits(value)
        return "0" if value.zero?

        # What is about to round up to a power of ten counts as that power.
        magnitude = Math.log10(value.abs * 1.0005).floor
        decimals = (2 - magnitude).clamp(0, 6)
        decimals.zero? ? grouped(value.round) : format("%.#{decimals}f", value)
      end

      # Bytes as a count of MB, without the unit and with at most one decimal.
      #: (Float) -> String
      def self.megabytes(bytes)
        count = (bytes / MB).round(1).to_f
        (count.zero? || count.abs >= 10) ? digits(count) : format("%.1f", count)
      end

      #: (Integer) -> String
      def self.grouped(number) = System::Digits.grouped(number)

      #: (Integer, String) -> String
      def self.count(number, noun) = "#{grouped(number)} #{noun}#{"s" unless number == 1}"

      # A ratio as a signed change in percent, without the percent sign.
      #: (Float) -> String
      def self.change(ratio)
        percent = (ratio - 1) * 100
        return ">#{LARGEST_PERCENT}" if percent > LARGEST_PERCENT
        return "<-#{LARGEST_PERCENT}" if percent < -LARGEST_PERCENT
        return "0.0" if percent.abs < 0.05
        return format("%+.1f", percent) if percent.abs < 999.95

        format("%+.0f", percent)
      end

      # A setting such as a level or a margin, with no more digits than it has.
      #: (Float) -> String
      def self.percent(fraction)
        digits = format("%.4f", fraction * 100).sub(/\.?0+\z/, "")
        "#{digits}%"
      end

      #: (Float) -> String
      def self.whole_percent(fraction) = "#{(fraction * 100).round}%"

      #: (Float) -> String
      def self.duration(seconds)
        whole = seconds.round
        return "#{whole} s" if whole < 120
        return "#{whole / 60} min #{whole % 60} s" if whole < 3600

        "#{whole / 3600} h #{whole % 3600 / 60} min"
      end
    end
  end
end
