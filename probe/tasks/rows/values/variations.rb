# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # What gives each new row a value of its own in a unique column. A variation takes SQL for the old value and for the
    # row's serial number, which counts a table's new rows from 1.
    module Variations
      UUID = /\A\h{8}(-\h{4}){3}-\h{12}\z/
      # Serialized or encrypted text cannot be read once it is changed.
      STRUCTURED = /\A(---|\{"|\[)/
      HEX = Digits.new("0123456789abcdef", 8)
      # It is odd, so no two serial numbers give the same 32 bits.
      SCRAMBLE = 2_654_435_761
      DAY = 86_400
      MOST_DAYS = 500_000

      # Nil if the column cannot hold that many more values.
      def self.for(database, table, column, added)
        name = database.quote(column.name)
        given = "FROM #{table.sql} WHERE #{name} IS NOT NULL"
        case column.kind
        when :integer, :number then number(database.value("SELECT MAX(#{name}) #{given}"), column, added)
        when :text then text(database, column, database.column("SELECT #{database.as_text(name)} #{given}"), added)
        when :uuid then uuid(database)
        when :binary then bytes(database) if database.value("SELECT MIN(LENGTH(#{name})) #{given}").to_i >= 16
        else time(database, database.value("SELECT MIN(#{name}) #{given}"), column, added)
        end
      end

      def self.number(highest, column, added)
        start = highest.to_r.ceil
        return if column.kind == :integer && start + added > column.limit

        ->(old, serial) { "CASE WHEN #{old} IS NOT NULL THEN #{serial} + #{start} END" }
      end

      def self.text(database, column, values, added)
        readable = values.map(&:scrub)
        return uuid(database) if readable.any? && readable.all? { |value| value =~ UUID }
        return if readable.any? { |value| value =~ STRUCTURED }

        tagged = TaggedText.new(database, column, readable, added)
        tagged if tagged.possible?
      end

      # They spread over an index as random ones do. The version and the rest stay the old one's.
      def self.uuid(database)
        lambda do |old, serial|
          database.concat(*scrambled(database, serial), "'-5eed'", database.substring(database.as_text(old), 14))
        end
      end

      def self.bytes(database)
        ->(old, serial) { database.prefix_bytes(database.concat(*scrambled(database, serial)), "SUBSTR(#{old}, 9)") }
      end

      def self.scrambled(database, serial)
        HEX.sql(database, "(#{serial} * #{SCRAMBLE})")
      end

      # They count back from the earliest.
      def self.time(database, earliest, column, added)
        step = (column.kind == :date) ? DAY : 1
        return if added * step > MOST_DAYS * DAY

        start = database.as_column(database.literal(earliest.to_s), column)
        lambda do |old, serial|
          "CASE WHEN #{old} IS NOT NULL THEN #{database.earlier(start, column, "(#{serial} * #{step})")} END"
        end
      end
    end
  end
end
