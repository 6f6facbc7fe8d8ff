# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Works out how one table's new rows keep its unique keys: by their new parents, or else by a column of new values.
    class Uniqueness
      # Which column of a key is varied, if there is a choice.
      PREFERRED = [:uuid, :text, :integer, :binary, :number, :time, :date].freeze
      # In fewer rows, the values of any column may all differ by chance.
      FEWEST_TO_TELL = 10

      # `plans` are those of all tables. Unless it is `thorough`, only what the database demands is varied.
      def initialize(database, plan, plans, models, thorough)
        @database = database
        @plan = plan
        @plans = plans
        @table = plan.table
        @models = models
        @thorough = thorough
        @fixed = models.of(:fixed, @table).flatten + @table.links.map(&:type_column)
      end

      # Gives a key that cannot be kept, and the most repeats that it allows. Nil if all are kept.
      def solve
        keys = @table.keys.select { |key| applies?(key) }.sort_by { |key| [key.columns.size, key.columns] }
        stuck = keys.find { |key| !keep(key) }
        return [stuck, combinations(links_in(stuck))] if stuck

        soft_keys.each { |key| keep(key) } if @thorough
        nil
      end

      private

      def applies?(key)
        key.condition.nil? || @database.any?("#{@table.sql} WHERE #{key.condition}")
      end

      def keep(key)
        return true if key.columns.any? { |name| @plan.variations.key?(name) }
        return true if key.plain && key.columns.any? { |name| blank?(name) }
        return true if @plan.owner && (@plan.owner.columns - key.columns).empty?

        links = links_in(key)
        links.any? { |link| reach(link) >= @plan.repeats } || combine(links) || follow_owner(key) || vary(key)
      end

      def blank?(name)
        !@database.any?("#{@table.sql} WHERE #{@database.quote(name)} IS NOT NULL")
      end

      # Those that give every row of the key another value for each repeat of their parents.
      def links_in(key)
        @table.links.select do |link|
          (link.written - key.columns).empty? && !@plan.detours.key?(link) && link.targets.any? && !link.strays? &&
            ((key.plain && !key.soft) || !link.nulls?)
        end
      end

      # How many repeats all its parents have.
      def reach(link)
        link.targets.map do |target|
          plan = @plans[target.parent]
          next 1 unless plan

          plan.equal?(@plan) ? plan.repeats : plan.whole_repeats
        end.min
      end

      def combinations(links)
        links.map { |link| reach(link) }.reduce(1, :*)
      end

      def combine(links)
        return (@plan.combined.map(&:first) - links).empty? if @plan.combined.any?
        return false if combinations(links) < @plan.repeats

        reaches = links.map { |link| [link, reach(link)] }
        @plan.combined = reaches.sort_by { |link, reach| [-reach, link.columns] }
        true
      end

      # The name of an attachment cannot be made up. So the rows of a type that does not grow are left out.
      def follow_owner(key)
        link = @table.links.find { |each| each.type_column && (each.columns - key.columns).empty? }
        return false if link.nil? || key.soft || @plan.owner || referred_to?
        return false if link.targets.none? { |target| @plans.key?(target.parent) }

        @plan.owner = link
      end

      def referred_to?
        @plans.keys.flat_map(&:links).flat_map(&:targets).any? { |target| target.parent.equal?(@table) }
      end

      def vary(key)
        candidates = key.columns.map { |name| @table[name] }.select { |column| variable?(column) }
        candidates.sort_by { |column| [PREFERRED.index(column.kind), -key.columns.index(column.name)] }.any? do |column|
          next false if !key.plain && key.columns.size > 1 && nulls?(column)

          variation = Variations.for(@database, @table, column, @plan.added)
          @plan.variations[column.name] = variation if variation
        end
      end

      def variable?(column)
        return false if !PREFERRED.include?(column.kind) || @table.link_of(column.name)

        @table.primary == [column.name] || !@fixed.include?(column.name)
      end

      def nulls?(column)
        @database.any?("#{@table.sql} WHERE #{@database.quote(column.name)} IS NULL")
      end

      # What only a validation holds unique, and columns that find one row now, and so should go on doing that.
      def soft_keys
        validated = @models.of(:unique, @table).map(&:first).select { |names| names.all? { |name| stored?(name) } }
        finders = @table.columns.select { |column| finder?(column) && distinct?(column) }.map { |column| [column.name] }
        (finders + validated).map { |names| Key.new(names, nil, true, true) }
      end

      def stored?(name)
        @table.columns.any? { |column| column.name == name }
      end

      def finder?(column)
        return false if @plan.variations.key?(column.name) || column.name =~ Names::KINDS || !variable?(column)
        return true if column.kind == :uuid

        indexed = @table.count >= FEWEST_TO_TELL && @table.indexed.include?(column.name)
        column.kind == :text && (indexed || column.name =~ Names::IDENTIFIERS)
      end

      def distinct?(column)
        name = @database.quote(column.name)
        given = "#{@table.sql} WHERE #{@database.length(@database.as_text(name))} > 0"
        all, distinct = @database.rows("SELECT COUNT(*), COUNT(DISTINCT #{name}) FROM #{given}").first
        all == distinct && all != "0"
      end
    end
  end
end
