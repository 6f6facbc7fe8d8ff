# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Which repeat of a parent the rows of each repeat refer to. Repeat 0 always refers to repeat 0.
    class Repeats
      def initialize(database, plans)
        @database = database
        @plans = plans
      end

      # Takes and gives SQL. Nil if they all refer to the original rows.
      def of_parent(link, target, repeat, visited = [])
        plan = @plans[link.table]
        parent = @plans[target.parent]
        return unless plan && parent
        return repeat if parent.equal?(plan) || (link.equal?(plan.owner) && !parent.owner)

        detour = plan.detours[link] unless visited.include?(link)
        return by_detour(*detour, repeat, visited + [link]) if detour

        plan.combined.assoc(link) ? combined(plan, link, repeat) : in_turn(plan, parent, repeat)
      end

      private

      def in_turn(plan, parent, repeat)
        return repeat if parent.whole_repeats >= plan.repeats

        "(#{repeat} % #{parent.whole_repeats})" if parent.whole_repeats > 1
      end

      def by_detour(other, onward, repeat, visited)
        between = of_parent(other, other.targets.first, repeat, visited)
        between && of_parent(onward, onward.targets.first, between, visited)
      end

      # The repeat is read as a number with a digit for each link, so no two have the same parents. Adding the first
      # digit to the others spreads the rows over all of their parents too.
      def combined(plan, link, repeat)
        reaches = plan.combined.map(&:last)
        place = plan.combined.index { |each, _reach| each.equal?(link) }
        first = "(#{repeat} % #{reaches.first})"
        return first if place.zero?

        "((#{@database.divide(repeat, reaches.first(place).reduce(:*))} + #{first}) % #{reaches[place]})"
      end
    end
  end
end
