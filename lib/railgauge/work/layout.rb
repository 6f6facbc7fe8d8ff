# frozen_string_literal: true

module Railgauge
  module Work
    # A deed taken apart: for each place in it, the lines that stand there in order. A place is the same for all rows of
    # a list, and for all samples of an action, so what is learned of it holds for them all.
    class Layout
      # A place of this name tells again what others do, so it is shown only if they are the same.
      DETAIL = "~" #: String

      # By place, which starts with the kind of work and a space.
      attr_reader :lines #: Hash[String, Array[String]]

      #: (String) -> String
      def self.kind_of(place) = place.partition(" ").first

      #: () -> void
      def initialize
        @lines = {}
      end

      #: (String, String) -> void
      def add(place, line) = (lines[place] ||= []) << line

      #: (String) -> Array[String]
      def at(place) = lines.fetch(place) { [] }

      #: (String) -> bool
      def any_under?(start) = lines.any? { |place, _lines| place.start_with?(start) }

      # The places that hold something else in the other.
      #: (Layout) -> Array[String]
      def places_unlike(other) = (lines.keys | other.lines.keys).reject { |place| at(place) == other.at(place) }
    end
  end
end
