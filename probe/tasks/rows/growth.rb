# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Grows one database. All tables gain their rows in one transaction, so after a failure of one, the others can be
    # planned anew, and none refers to a row that never came.
    class Growth
      # The database has refused one table's rows.
      class Setback < StandardError
        attr_reader :table

        def initialize(table, reason, lasting)
          super(reason)
          @table = table
          @lasting = lasting
        end

        # Whether the rows themselves are at fault.
        def lasting?
          @lasting
        end
      end

      attr_reader :tables

      def initialize(database, models, wishes, copy_count)
        @database = database
        @models = models
        @wishes = wishes
        @room = Room.new(database, copy_count)
        @problems = {}
        @repeatable = true
        database.begin_session
        @tables = database.read_tables.each { |table| count(table) }
        Links.new(database, @tables, models).attach
        @planner = Planner.new(database, @tables, wishes, models)
      end

      # Whether another try would come to the same, as it need not after a full disk.
      def repeatable?
        @repeatable
      end

      # Gives the fields of the controller's GrowthReport. A `cache` may insert the rows in its place.
      def call(cache = nil)
        plans = grow(cache)
        @problems.update(@database.refresh(plans.keys)) if plans.any?
        after = plans.map { |table, plan| [table.name, count_after(plan)] }.to_h
        {"tables" => @tables.map(&:name), "after" => after, "problems" => problems, "empty" => @planner.empty}
      end

      private

      def problems
        @problems.merge(@planner.problems)
      end

      def count(table)
        table.count = @database.count(table.sql)
      rescue Refused => error
        table.count = 0
        table.obstacle = error.message
      end

      def count_after(plan)
        table = plan.table
        count = @database.count(table.sql)
        short = @wishes.key?(table.name) && count < table.count + plan.added
        @problems[table.name] = "a unique key ties each row to its parent. Grow the tables that it refers to" if short
        count
      end

      # Gives the plans that were carried out, by table.
      def grow(cache)
        plans = plans_that_fit
        counters = Counters.new(@database, @tables, plans, @models)
        unguarded(plans.keys | counters.tables, plans) do
          (cache && plans.any?) ? cache.insert(plans.keys, outline(plans)) { insert(plans) } : insert(plans)
          @problems.update(counters.recount)
        end
        plans
      rescue Setback => setback
        @repeatable = false unless setback.lasting?
        @planner.failed(setback.table, "the database refused its new rows (#{setback.message})")
        retry
      end

      def outline(plans)
        plans.map { |table, plan| [plan.outline, @planner.thorough?(table)] }
      end

      def plans_that_fit
        loop do
          plans = @planner.plans
          table, cause = @room.shortage(plans.values)
          return plans unless table

          @repeatable = false
          @planner.limit(table, 1, cause)
        end
      end

      # Without triggers, since the repeats hold what those did for the original rows, and without checks of foreign
      # keys, since tables may refer to each other. An index is sooner built anew than kept up with a table that
      # more than doubles.
      def unguarded(tables, plans)
        restoring = []
        tables.each { |table| restoring.concat(release(table)) }
        plans.each { |table, plan| restoring.concat(drop_indexes(table)) if plan.added > table.count }
        yield
      ensure
        @database.drop_scratch
        restoring.each { |statement| @database.run(statement) }
      end

      # Without that, not even its counters may be changed.
      def release(table)
        @database.release(table)
      rescue Refused => error
        table.obstacle = "its triggers or foreign keys could not be switched off (#{error.message})"
        raise Setback.new(table, error.message, false)
      end

      def drop_indexes(table)
        blaming(table) { @database.drop_indexes(table) }
      end

      def insert(plans)
        shifts = Shifts.new(@database, @planner, @models)
        insertions = plans.map { |table, plan| blaming(table) { Insertion.new(@database, plan, plans, shifts) } }
        spanning = plans.keys.flat_map(&:links).select { |link| link.columns.size > 1 && !link.strays? }
        @database.transaction(false) { insertions.each { |each| blaming(each.table) { each.rehearse } } }
        @database.transaction(true) do
          insertions.each { |each| blaming(each.table) { each.run } }
          spanning.each { |link| verify(link) }
        end
      end

      # Two keys that share a column can pull it two ways, if their parents grow unequally.
      def verify(link)
        return if link.stray_count.zero?

        raise Setback.new(link.table, "its key on #{link.columns.join(", ")} needs its parents to grow alike", true)
      end

      def blaming(table)
        yield
      rescue Refused => error
        raise Setback.new(table, error.message, @database.broken_constraint?(error.cause))
      end
    end
  end
end
