# frozen_string_literal: true

require "bigdecimal"
require "stringio"
require_relative "names"
require_relative "texts"

module RailgaugeProbe
  module Seeds
    # The values that an attribute of a model's rows may take, the likeliest first. Where one decides whether a row is
    # shown, the first shows it.
    class Values
      # A PNG of one pixel.
      IMAGE = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
        .unpack("m").first.freeze

      def initialize(rules)
        @rules = rules
        @model = rules.model
      end

      def candidates(name, number)
        return [attachment] if @model.try(:reflect_on_attachment, name)
        return %w[1] + [true] if @rules.validated?(name, :acceptance)
        return [[], {}] if structured?(name)

        values = listed(name, number) + of_type(name, number)
        @rules.column(name).try(:array) ? values.zip + [[]] : values.uniq + [nil]
      end

      # Whether its values come from a list, or hold more than text. The latter are left to the app.
      def listed?(name)
        @rules.choices(name).any? { |choice| ![true, false].include?(choice) }
      end

      # A `read` that is on by default is more likely a right.
      def mark?(name)
        Names::MARK.match?(name) && @model.type_for_attribute(name).type == :boolean && !@model.column_defaults[name]
      end

      def structured?(name)
        type = @model.type_for_attribute(name)
        type.is_a?(ActiveRecord::Type::Serialized) || [:json, :jsonb, :hstore].include?(type.type)
      end

      private

      def attachment
        {io: StringIO.new(IMAGE), filename: "sample.png", content_type: "image/png"}
      end

      def listed(name, number)
        choices = @rules.choices(name) - [true, false]
        choices = @rules.literals(name).grep(String).grep(/\A[\w -]+\z/) if choices.empty?
        choices = likely_states(name) if choices.empty? && Names::STATE.match?(name)
        shown = choices.reject { |choice| Names::HIDING.match?(choice.to_s) }
        visible = shown.select { |choice| Names::SHOWING.match?(choice.to_s) }
        (visible.any? ? visible : shown).rotate(number) | choices
      end

      # A model often has a scope for each state.
      def likely_states(name)
        return [] unless @model.type_for_attribute(name).type.in?([:string, :text])

        Names::VISIBLE_WORDS.select { |word| @model.respond_to?(word) }.first(1).presence || ["active"]
      end

      def of_type(name, number)
        case @model.type_for_attribute(name).type
        when :boolean then (Names::SHOWING.match?(name) || marked?(name, number)) ? [true, false] : [false, true]
        when :integer then numbers(name, number)
        when :decimal, :float then [BigDecimal("1.25") + number % 8, *numbers(name, number), 0.5]
        when :date, :datetime, :timestamp, :timestamptz, :time then times(name, number)
        when :uuid then [texts_of(name, number).uuid]
        when :inet, :cidr then ["192.0.2.#{number % 250 + 1}"]
        when :interval then [1.hour]
        else texts(name, number)
        end
      end

      # Two rows in seven, which no usual number of parents or owners keeps step with.
      def marked?(name, number)
        mark?(name) && (number + name.sum) % 7 < 2
      end

      def numbers(name, number)
        bounds = @rules.bounds(name) + @rules.literals(name).grep(Integer)
        usual = name.match?(/price|amount|cents|total/) ? 100 * (number % 20 + 5) : number % 5 + 1
        usual = Date.current.year - number % 5 if name.match?(/(\A|_)year\z/)
        usual = 0 if name.end_with?("_count")
        distinct = @rules.unique_columns.include?(name) ? [number + 1, 1_000_000 + number] : []
        [*distinct, usual, *bounds.flat_map { |bound| [bound + 1, bound, bound - 1] }, 1, 0, number + 1, 100]
      end

      def times(name, number)
        today = Time.current.beginning_of_hour
        step = @rules.unique_columns.include?(name) || @model.type_for_attribute(name).type == :date
        distance = step ? (number + 1).days : (number + 1).hours
        past = name.match?(/birth|born|dob/) ? today - 30.years - distance : today - distance
        future = today + 30.days + distance
        Names::FUTURE.match?(name) ? [future, past] : [past, future, today + 1.day]
      end

      def texts(name, number)
        long = @rules.column(name).nil? || @model.type_for_attribute(name).type == :text
        texts_of(name, number).candidates(long: long).map { |text| fit(text, name, number) }
      end

      def texts_of(name, number)
        Texts.new(@model.table_name, name, number)
      end

      # What is cut short keeps its number, and so stays distinct.
      def fit(text, name, number)
        text = text.ljust(@rules.shortest(name), text.delete("^a-zA-Z0-9"))
        longest = @rules.longest(name)
        return text if longest.nil? || text.size <= longest

        mark = text.match?(/\A\d+\z/) ? number.to_s : number.to_s(26).tr("0-9a-p", "a-z")
        mark = mark.upcase if text == text.upcase
        (text[0, [longest - mark.size, 0].max] + mark).last(longest)
      end
    end
  end
end
