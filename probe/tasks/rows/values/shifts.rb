# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Moves the values that would be implausible if each repeat had the same: times, and numbers that group rows.
    class Shifts
      # The last repeat lies nearly this far before the original rows.
      PAST_SECONDS = 3 * 365 * 86_400
      # The bounds of a nested set.
      BOUNDS = %w[lft rgt].freeze
      # With fewer values, a number that refers to no table is more likely a kind than a group.
      FEWEST_GROUPS = 10

      def initialize(database, planner, models)
        @database = database
        @planner = planner
        @models = models
      end

      # Takes and gives SQL.
      def apply(plan, column, old, repeat)
        table = plan.table
        return old if !@planner.thorough?(table) || table.partitioned_by.include?(column.name)
        return @database.earlier(old, column, seconds(plan, repeat)) if [:time, :date].include?(column.kind)

        step = step_of(table, column) if column.kind == :integer
        (step && step * plan.repeats <= column.limit) ? "(#{old} + #{repeat} * #{step})" : old
      end

      private

      def seconds(plan, repeat)
        @database.divide("#{repeat} * #{PAST_SECONDS}", plan.repeats)
      end

      def step_of(table, column)
        return highest(table, BOUNDS.last) if BOUNDS.include?(column.name) && BOUNDS.all? { |name| table[name] }

        highest(table, column.name) if group?(table, column.name)
      end

      # Such as a `thread_id`.
      def group?(table, name)
        return false unless name.end_with?("_id") && name !~ Names::KINDS && table.indexed.include?(name)
        return false if @models.of(:fixed, table).include?([name])

        @database.value("SELECT COUNT(DISTINCT #{@database.quote(name)}) FROM #{table.sql}").to_i >= FEWEST_GROUPS
      end

      def highest(table, name)
        @database.value("SELECT MAX(#{@database.quote(name)}) FROM #{table.sql}").to_i + 1
      end
    end
  end
end
