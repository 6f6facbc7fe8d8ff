# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # The counter caches that growth makes wrong, because a parent's repeats do not each have one of its children's.
    class Counters
      # `column` is the parent's.
      Counter = Struct.new(:link, :target, :column)

      def initialize(database, tables, plans, models)
        @database = database
        @plans = plans
        @models = models
        @stale = tables.flat_map(&:links).flat_map { |link| counters_of(link) }.reject { |counter| even?(counter) }
      end

      # Those that it will update.
      def tables
        @stale.map { |counter| counter.target.parent }.uniq
      end

      # Gives the causes for those that it could not, by the name of the table that they count.
      def recount
        @stale.each_with_object({}) do |counter, problems|
          cause = recount_one(counter)
          problems[counter.target.parent.name] = "its #{counter.column} could not be counted anew (#{cause})" if cause
        end
      end

      private

      def counters_of(link)
        touched = @plans.keys.any? { |table| table.equal?(link.table) || link.may_lead_to?(table) }
        return [] unless touched && link.columns.one?

        counters = link.targets.map { |target| Counter.new(link, target, column_for(link, target)) }
        counters.select do |counter|
          column = counter.target.parent[counter.column]
          column && column.kind == :integer && !column.formula && !counter.target.parent.obstacle
        end
      end

      # One that no model declares counts only if it is right as it stands.
      def column_for(link, target)
        declared = @models.of(:counter, link.table).assoc(link.columns)
        return declared.last if declared

        usual = "#{link.table.name}_count"
        column = target.parent[usual]
        usual if column && column.kind == :integer && !@database.any?("(#{wrong(Counter.new(link, target, usual))}) w")
      end

      def even?(counter)
        plans = [counter.link.table, counter.target.parent].map { |table| @plans[table] }
        return true if plans.none?

        plans.all? && plans.all?(&:whole?) && plans.map(&:repeats).uniq.one? &&
          Repeats.new(@database, @plans).of_parent(counter.link, counter.target, "k") == "k"
      end

      # The query for the parents whose counter is wrong, as `id` and `total`.
      def wrong(counter)
        link, target, column = counter.to_a
        key = "p.#{@database.quote(target.columns.first)}"
        groups = [*link.columns, *link.type_column].map { |name| @database.quote(name) }.join(", ")
        totals = "SELECT #{groups}, COUNT(*) AS railgauge_total FROM #{link.table.sql} GROUP BY #{groups}"
        total = "COALESCE(c.railgauge_total, 0)"
        "SELECT #{key} AS id, #{total} AS total FROM #{target.parent.sql} p LEFT JOIN (#{totals}) c " \
          "ON #{link.condition(target, "c", "p")} WHERE COALESCE(p.#{@database.quote(column)}, 0) <> #{total}"
      end

      def recount_one(counter)
        names = [counter.column, counter.target.columns.first].map { |name| @database.quote(name) }
        @database.update(counter.target.parent, *names, @database.scratch(wrong(counter)))
        nil
      rescue Refused => error
        error.message
      end
    end
  end
end
