# frozen_string_literal: true

module Railgauge
  module Importers
    # Sorts names so that the numbers within them count as numbers: 2.9 comes before 2.10.
    module NaturalOrder
      #: (Array[String]) -> Array[String]
      def self.sort(names) = names.sort_by { |name| [piece_keys(name), name] }

      # A run of digits comes before any run of other characters.
      #: (String) -> Array[Array[Integer | String]]
      def self.piece_keys(name)
        pieces = name.scan(/\d+|\D+/).map(&:to_s)
        pieces.map { |piece| piece.match?(/\A\d/) ? [0, piece.to_i] : [1, piece.downcase] }
      end
      private_class_method :piece_keys
    end
  end
end
