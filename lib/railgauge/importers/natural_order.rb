# frozen_string_literal: true

module Railgauge
  module Importers
    # Sorts names that came in no order of their own, so that the likely baseline is first: 2.9 comes before 2.10, and
    # `before` and `old` come before any other word.
    module NaturalOrder
      EARLIER = /(?<![[:alpha:]])(?=(?:before|old)(?![[:alpha:]]))/ #: Regexp

      #: (Array[String]) -> Array[String]
      def self.sort(names) = names.sort_by { |name| [piece_keys(name), name] }

      # Paths keep the order in which they were typed, unless it is only the alphabet's, as a shell's `*` gives.
      #: (Array[String]) -> Array[String]
      def self.of_arguments(paths)
        folded = paths.map { |path| path.scrub.downcase }
        alphabetical = paths == paths.sort || folded == folded.sort
        alphabetical ? sort(paths) : paths
      end

      # A run of digits comes before any run of other characters.
      #: (String) -> Array[Array[Integer | String]]
      def self.piece_keys(name)
        marked = name.scrub.downcase.gsub(EARLIER, "\0")
        pieces = marked.scan(/\d+|\D+/).map(&:to_s)
        pieces.map { |piece| piece.match?(/\A\d/) ? [0, piece.to_i] : [1, piece] }
      end
      private_class_method :piece_keys
    end
  end
end
