# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # New values for a column of unique text: the old one with a tag, which spells the row's serial number. The tags
    # keep to the column's own kind of characters, and to a range that no original value has in that place.
    class TaggedText
      LETTERS = ("a".."z").to_a.join
      DECIMAL = "0123456789"
      # A tag goes in front of an address or a file's name.
      ENDING_COUNTS = %r{\A(?!\w+://|/).*(@|\.[a-z]\w*\z)}im
      # Values that are all as long, and at least this, are tokens or codes whose length may matter.
      SHORTEST_CODE = 8
      WIDEST = 12

      def initialize(database, column, values, added)
        @database = database
        @values = values.reject(&:empty?)
        @keeps_blanks = values.size - @values.size > 1
        @in_front = @values.any? && @values.all? { |value| value =~ ENDING_COUNTS }
        @limit = [column.limit, code_length].compact.min
        @digits, @offset = choices.lazy.map { |digits| [digits, free_range(digits, added)] }.find(&:last)
      end

      def possible?
        !@digits.nil?
      end

      def call(old, serial)
        text = @database.as_text(old)
        kept = @limit ? @database.substring(text, 1, @limit - @digits.width) : text
        tag = @digits.sql(@database, "(#{serial} + #{@offset})")
        tagged = @database.concat(*(@in_front ? [*tag, kept] : [kept, *tag]))
        @keeps_blanks ? "CASE WHEN #{text} = '' THEN #{text} ELSE #{tagged} END" : tagged
      end

      private

      def code_length
        lengths = @values.map(&:size).uniq
        lengths.first if lengths.one? && lengths.first >= SHORTEST_CODE && !@in_front
      end

      def choices
        alphabets.flat_map { |alphabet| (1..[@limit, WIDEST].compact.min).map { |width| Digits.new(alphabet, width) } }
      end

      def alphabets
        return [DECIMAL] if @values.any? && @values.all? { |value| value !~ /[[:alpha:]]/ }

        letters = (@values.all? { |value| value == value.upcase }) ? LETTERS.upcase : LETTERS
        return [DECIMAL + letters[0, 6]] if code_length && @values.all? { |value| value =~ /\A\h+\z/ }

        [letters, DECIMAL + letters]
      end

      # What to add to the serial numbers, which start at 1. Nil if there is no room.
      def free_range(digits, added)
        return if digits.count < added

        ends = @values.map { |value| @in_front ? value[0, digits.width] : value[-digits.width, digits.width] }
        taken = ends.compact.uniq.map { |text| digits.read(text) }.compact.sort
        gap = [-1, *taken, digits.count].each_cons(2).reverse_each.find { |low, high| high - low > added }
        gap && gap.last - added - 1
      end
    end
  end
end
