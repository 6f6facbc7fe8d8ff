# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Settles how many rows each table gains: those that the user names, and those that must grow along with them.
    class Sizes
      EVERY_TABLE = "default"
      MOST_ROWS = 100_000_000

      # By the name of a table, why it gets less than was wished.
      attr_reader :problems

      # `limits` has, by the name of a table, the most repeats that it can take.
      def initialize(tables, wishes, models, limits)
        @tables = tables
        @wishes = wishes
        @models = models
        @limits = limits
        @problems = {}
        @plans = {}
      end

      # By table.
      def plans
        wished = @tables.select { |table| wish_for(table) }
        wished.each { |table| add(table, wished_count(table) - table.count) }
        wished.each { |table| add_parents(table) }
        (@tables - wished - @plans.keys).each { |table| add_part(table) }
        @plans
      end

      # The names of the tables in which a factor for all has nothing to repeat.
      def empty
        bare = @tables.select { |table| table.count.zero? && !table.obstacle && !@wishes.key?(table.name) }
        bare.select { |table| wish_for(table) && wish_for(table) != "1x" }.map(&:name)
      end

      private

      def wish_for(table)
        @wishes.fetch(table.name) { @wishes[EVERY_TABLE] unless rails_own?(table) }
      end

      def rails_own?(table)
        table.name =~ Names::VERSIONS || table.name =~ Names::MACHINERY
      end

      def wished_count(table)
        wish = wish_for(table)
        if table.count.zero? && wish != "1x" && (table.obstacle || @wishes.key?(table.name))
          refuse(table, table.obstacle || "it is empty, so there is no row to repeat. Give it some in `setup`")
          return 0
        end
        wish.end_with?("x") ? (table.count * wish.to_r).round : wish.to_i
      end

      def refuse(table, cause)
        problems[table.name] = cause
      end

      def add(table, added, owner = nil)
        return if added <= 0
        return refuse(table, table.obstacle) if table.obstacle
        return refuse(table, "it is the record of the migrations") if table.name =~ Names::VERSIONS
        return refuse(table, "it would have over 100,000,000 rows") if table.count + added > MOST_ROWS

        most_repeats = @limits[table.name]
        added = [added, (most_repeats - 1) * table.count].min if most_repeats
        @plans[table] = Plan.new(table, added, owner) if added > 0
      end

      # Otherwise each parent would have far more children than it has now.
      def add_parents(table)
        plan = @plans[table]
        return unless plan

        table.links.flat_map(&:targets).map(&:parent).uniq.select { |parent| follows?(parent) }.each do |parent|
          before = added_to(parent)
          wanted = (plan.repeats - 1) * parent.count
          add(parent, wanted) if wanted > before
          add_parents(parent) if added_to(parent) > before
        end
      end

      def added_to(table)
        @plans.key?(table) ? @plans[table].added : 0
      end

      def follows?(parent)
        !wish_for(parent) && !rails_own?(parent) && parent.name !~ Names::LOOKUPS
      end

      # A page may count on each user having a profile.
      def add_part(table)
        return if rails_own?(table)

        owner = table.links.find { |link| owners_of(link).any? && part_of?(link) }
        add(table, (owners_of(owner).map(&:repeats).max - 1) * table.count, owner) if owner
      end

      def owners_of(link)
        grown = @plans.values.reject(&:owner).select { |plan| link.may_lead_to?(plan.table) }
        grown.select { |plan| link.targets.any? { |target| target.parent.equal?(plan.table) } }
      end

      def part_of?(link)
        table = link.table
        return !link.type_column.nil? if table.name =~ Names::PARTS

        table.unique?([*link.columns, *link.type_column]) ||
          (@models.of(:single, table).include?([link.columns]) && !link.repeats?)
      end
    end
  end
end
