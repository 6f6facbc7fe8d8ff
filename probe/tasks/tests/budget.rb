module RailgaugeProbe
  module TestsTask
    # Shares a number of tests and a time among groups of tests, so that each controller gets its turn.
    class Budget
      # Most groups need less than an even share of the time.
      GENEROSITY = 3

      # `counts` has the number of tests in each group.
      def initialize(counts, most_tests:, most_seconds:)
        turns = counts.flat_map.with_index { |(group, count), place| Array.new(count) { |turn| [turn, place, group] } }
        chosen = turns.sort_by { |turn| turn.first(2) }.first(most_tests)
        @quotas = chosen.each_with_object(Hash.new(0)) { |turn, quotas| quotas[turn.last] += 1 }
        @deadline = now + most_seconds
        @deadlines = {}
      end

      def total
        @quotas.values.inject(0, :+)
      end

      # Whether one more test of the group may run now.
      def take(group)
        return false if @quotas[group] == 0 || now >= @deadline

        waiting = @quotas.size - @deadlines.size
        @deadlines[group] ||= now + (@deadline - now) * GENEROSITY / waiting
        return false if now >= @deadlines[group]

        @quotas[group] -= 1
        true
      end

      private

      def now
        Process.clock_gettime(Process::CLOCK_MONOTONIC)
      end
    end
  end
end
