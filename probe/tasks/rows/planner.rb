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
          return plans if plans.each_value.all? { |plan| complete(plan, plans) }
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

      # False if the table must make do with less.
      def complete(plan, plans)
        find_detours(plan, plans)
        keep_keys(plan, plans)
      rescue Refused => error
        limit(plan.table, 1, "its keys could not be read (#{error.message})")
        false
      end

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
        own, parents = [link, onward].map { |each| each.table[each.columns.first] }
        return false unless link.targets == onward.targets && own.kind == parents.kind

        alike = "c.#{@database.quote(own.name)} = p.#{@database.quote(parents.name)}"
        pairs = other.joined(other.targets.first)
        @database.any?("#{pairs} WHERE #{alike}") && !@database.any?("#{pairs} WHERE NOT (#{alike})")
      end
    end
  end
end
