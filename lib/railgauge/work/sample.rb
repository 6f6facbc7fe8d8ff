# frozen_string_literal: true

module Railgauge
  module Work
    # The few lines that show a difference, without their secrets.
    class Sample
      MOST_LINES = 3 #: Integer
      MOST_CHARACTERS = 110 #: Integer
      # What is kept of a long line before the point at which it differs.
      LEAD = 40 #: Integer
      FIELD_VALUE = /\b(?:value|content)=(["'])\K.*?(?=\1)/ #: Regexp

      # @rbs @deviations: Hash[String, Noise::Deviation]

      # By place.
      #: (Hash[String, Noise::Deviation]) -> void
      def initialize(deviations)
        plain = deviations.reject { |place, _deviation| place.end_with?(Layout::DETAIL) }
        @deviations = plain.empty? ? deviations : plain
      end

      #: () -> String
      def to_s
        removed = shown(&:removed)
        added = shown(&:added)
        [*marked("-", removed, beside: added), *marked("+", added, beside: removed)].join("\n")
      end

      private

      # Text says more than the tags around it, so it comes first.
      #: () { (Noise::Deviation) -> Array[String] } -> Array[String]
      def shown
        entries = @deviations.flat_map { |place, deviation| [place].product(yield(deviation).first(MOST_LINES)) }
        texts, tags = entries.partition { |_place, line| !line.to_s.start_with?("<") }
        (texts + tags).first(MOST_LINES).map { |place, line| masked(place.to_s, line.to_s) }
      end

      # In markup, a secret's name stands apart from its value.
      #: (String, String) -> String
      def masked(place, line)
        names = System::Masking::Names
        return System::Secrets::MASK if place.end_with?(" text") && names.secret?(place.rpartition(">").last)

        named = line.start_with?("<") && names.secret?(line.gsub(FIELD_VALUE, ""))
        System::Masking::Known.scrub(named ? line.gsub(FIELD_VALUE, System::Secrets::MASK) : line)
      end

      #: (String, Array[String], beside: Array[String]) -> Array[String]
      def marked(mark, lines, beside:)
        return ["#{mark} (nothing)"] if lines.empty?

        lines.each_with_index.map do |line, index|
          known_focus = @deviations.values.fetch(0).focus if index.zero? && @deviations.size == 1
          shown_line = cut(line, known_focus || first_unlike(line, beside[index].to_s))
          "#{mark} #{shown_line.gsub(/\p{Cc}/, " ")}"
        end
      end

      #: (String, String) -> Integer
      def first_unlike(line, other)
        other_characters = other.chars
        line.chars.each_with_index.find_index { |character, index| other_characters[index] != character } || 0
      end

      #: (String, Integer) -> String
      def cut(line, focus)
        return line if line.size <= MOST_CHARACTERS

        start = (focus < MOST_CHARACTERS - LEAD || focus >= line.size) ? 0 : focus - LEAD
        ending = (start + MOST_CHARACTERS < line.size) ? "..." : ""
        "#{"..." if start.positive?}#{line[start, MOST_CHARACTERS]}#{ending}"
      end
    end
  end
end
