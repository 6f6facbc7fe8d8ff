# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Numbers of a fixed width in some alphabet.
    Digits = Struct.new(:alphabet, :width) do
      def count
        alphabet.size**width
      end

      # Nil if the text is no such number. Case does not count, as in many collations.
      def read(text)
        places = text.downcase.chars.map { |character| alphabet.downcase.index(character) }
        places.reduce { |number, place| number * alphabet.size + place } if places.size == width && places.all?
      end

      # The parts of SQL that spell a number.
      def sql(database, number)
        (width - 1).downto(0).map do |place|
          digit = "#{database.divide(number, alphabet.size**place)} % #{alphabet.size} + 1"
          database.substring("'#{alphabet}'", digit, 1)
        end
      end
    end
  end
end
