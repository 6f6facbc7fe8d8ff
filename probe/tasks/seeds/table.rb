# frozen_string_literal: true

require_relative "maker"

module RailgaugeProbe
  module Seeds
    # The sample rows of one table: whether it needs any, how many, and what became of them.
    class Table
      CHILDREN_EACH = 3
      # A table with fewer rows is as good as empty.
      FEW_ROWS = 3
      MOST_MEMBERSHIPS = 1000
      MOST_MISSES_IN_A_ROW = 8
      # A first row may fail by chance, such as for a pair that is taken.
      MOST_MISSES_AT_FIRST = 2
      MOST_SECONDS = 120

      attr_reader :rows

      def initialize(types, filler, summary)
        @model = types.first.base_class
        @filler = filler
        @summary = summary
        @makers = types.map { |type| Maker.new(type, filler) }
        @parents = @makers.first.parents
        @rows = []
        @misses = Hash.new(0)
      end

      # It does if it is empty, if its list would be short, or if the new accounts or parents have none of its rows.
      def wanting?(from_fixtures:, rows:)
        size = @model.unscoped.limit(rows).count(:all)
        return true if size.zero?
        return true if size < (from_fixtures ? rows : FEW_ROWS) && @filler.models.paged?(@model)

        new_parents = @parents.main_pool.select { |parent| @filler.made?(parent) }
        none_under?(@parents.main, new_parents) || none_under?(@parents.owner, @filler.owners.accounts)
      end

      def fill(rows)
        return make_each(memberships) if membership?

        make_each(Array.new(count(rows)) { {} })
      end

      # Takes the given attributes of each row.
      def make_each(givens, first_number: 0)
        lacking = @parents.lacking
        return @summary.problem(name, "no rows, for want of a row for its #{lacking.name}") if lacking

        deadline = Clock.now + MOST_SECONDS
        givens.each.with_index(first_number) do |given, number|
          break @summary.problem(name, "only #{rows.size} rows in #{MOST_SECONDS} s") if Clock.now > deadline

          make_row(number, given)
        end
        report
      end

      private

      def name
        @model.table_name
      end

      def links
        @makers.first.links
      end

      def none_under?(association, parents)
        association && parents.any? && !@model.unscoped.exists?(association.foreign_key => parents.map(&:id))
      end

      def count(rows)
        owners = @filler.owners
        main = @parents.main
        if main
          pool = @parents.main_pool
          links.one_each?(main) ? pool.size : [CHILDREN_EACH * pool.size, rows, owners.share].max.clamp(0, most(rows))
        elsif @parents.owner
          links.one_each?(@parents.owner) ? owners.all.size : [rows, owners.share].max
        else
          rows
        end
      end

      def most(rows)
        [CHILDREN_EACH * rows, @filler.owners.share].max
      end

      def membership?
        Names::MEMBERSHIP.match?(name) && @parents.main && @parents.owner && !links.one_each?(@parents.owner)
      end

      # Every account may see every parent. Those that a callback has made are there already.
      def memberships
        main = @parents.main
        owner = @parents.owner
        pairs = @filler.owners.accounts.product(@parents.main_pool).first(MOST_MEMBERSHIPS)
        pairs.reject! { |person, parent| @model.unscoped.exists?(owner.foreign_key => person.id, main.name => parent) }
        pairs.map { |person, parent| {owner.name.to_s => person, main.name.to_s => parent} }
      end

      def most_misses(maker)
        maker.recipe ? MOST_MISSES_IN_A_ROW : MOST_MISSES_AT_FIRST
      end

      def make_row(number, given)
        maker = @makers.rotate(number).find { |one| @misses[one] < most_misses(one) }
        return unless maker

        record = maker.make(number, rows, given)
        @misses[maker] = record ? 0 : @misses[maker] + 1
        return unless record

        rows << record
        @summary.made(name, 1, maker.recipe.way.source)
      end

      def report
        troubled = @makers.select(&:problem)
        return @summary.problem(name, "no rows (#{troubled.first.problem.cause})") if rows.empty? && troubled.any?

        maker = troubled.find { |one| one.recipe&.way&.shortcut }
        @summary.problem(name, "made without #{maker.recipe.way.shortcut} (#{maker.problem.cause})") if maker
      end
    end
  end
end
