# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Makes the plans of all tables, and makes them anew after each setback of one.
    class Planner
      def initialize(database, tables, wishes, models)
        @database = database
        @tables = tables
        @wishes = wishes
        @models = models
        @limits = {}
        @causes = {}
        @cautious = []
      end

      # By table.
      def plans
        loop do
          @sizes = Sizes.new(@tables, @wishes, @models, @limits)
          plans = @sizes.plans
          plans.each_value { |plan| find_detours(plan, plans) }
          return plans if plans.each_value.all? { |plan| keep_keys(plan, plans) }
        end
      end

      # By the name of a table, why it gets less than was wished.
      def problems
        @sizes.problems.merge(@causes)
      end

      def empty
        @sizes.empty
      end

      # Whether a table's new rows may differ from the old in more than its keys demand.
      def thorough?(table)
        !@cautious.include?(table)
      end

      # A check may forbid an earlier time or another text, so a table gets a second try without those.
      def failed(table, cause)
        thorough?(table) ? @cautious << table : limit(table, 1, cause)
      end

      def limit(table, repeats, cause)
        @limits[table.name] = repeats
        @causes[table.name] = cause
      end

      private

      def keep_keys(plan, plans)
        key, repeats = Uniqueness.new(@database, plan, plans, @models, thorough?(plan.table)).solve
        return true unless key

        cause = "its unique key on #{key.columns.any? ? key.columns.join(", ") : "a constant"} cannot be varied"
        cause += " enough. Grow the tables that it refers to" if key.columns.any? { |name| plan.table.link_of(name) }
        limit(plan.table, [repeats, plan.repeats - 1].min, cause)
        false
      end

      # A vote's story is its comment's story. That holds by itself unless the two parents have too few repeats.
      def find_detours(plan, plans)
        links = plan.table.links.select { |link| simple?(link, plans) }
        links.permutation(2) do |link, other|
          next if plan.detours.key?(link) || plan.detours.key?(other) || link.equal?(plan.owner)
          next if [link, other].all? { |each| plans[parent_of(each)].whole_repeats >= plan.repeats }

          onward = parent_of(other).links.find { |each| simple?(each, plans) && agree?(link, other, each) }
          plan.detours[link] = [other, onward] if onward
        end
      end

      def simple?(link, plans)
        link.columns.one? && link.type_column.nil? && link.targets.one? && plans.key?(parent_of(link)) &&
          !parent_of(link).equal?(link.table)
      end

      def parent_of(link)
        link.targets.first.parent
      end

      def agree?(link, other, onward)
        return false unless link.targets == onward.targets && link.table[link.columns.first].kind == onward.table[onward.columns.first].kind

        sides = "c.#{@database.quote(link.columns.first)} %s p.#{@database.quote(onward.columns.first)}"
        pairs = other.joined(other.targets.first)
        @database.any?("#{pairs} WHERE #{sides.sub("%s", "=")}") && !@database.any?("#{pairs} WHERE #{sides.sub("%s", "<>")}")
      end
    end
  end
end
