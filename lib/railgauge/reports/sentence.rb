# frozen_string_literal: true

module Railgauge
  module Reports
    # Says in words what one primary comparison found.
    class Sentence
      # No experiment can ask for more, so a closer figure would only look precise.
      MANY_ROUNDS = 1000 #: Integer

      # @rbs @comparison: Comparison
      # @rbs @memory: Comparison?
      # @rbs @figures: Figures
      # @rbs @imported: bool

      # `memory` is mentioned if it changed.
      #: (Comparison, ?memory: Comparison?, ?per: String, ?imported: bool) -> void
      def initialize(comparison, memory: nil, per: "action", imported: false)
        @imported = imported
        @comparison = comparison
        @memory = memory
        @figures = Figures.new(comparison, per:)
      end

      #: () -> String
      def to_s
        return [inconclusive, memory && "#{variant} #{memory}."].compact.join(" ") unless @comparison.conclusive?
        return "#{[equivalent, memory].compact.join(", but it ")}." unless @comparison.changed?
        return "#{[speed, memory].compact.join(", and ")}." if @comparison.metric == "time"

        "#{[changed, memory].compact.join(", and it ")}."
      end

      private

      #: () -> String
      def variant = Text.safe(@comparison.variant)

      #: () -> String
      def rival = "#{Text.safe(@comparison.baseline)} on #{Text.safe(@comparison.workload)}"

      #: () -> bool
      def lower? = @comparison.difference.negative?

      # "20% faster" could mean 20% less time or 20% more work in the time, which is 16.7% less.
      #: () -> String
      def speed
        "#{variant} is #{lower? ? "faster" : "slower"} than #{rival}: " \
          "it takes #{@figures.size} #{lower? ? "less" : "more"} time (#{@figures.size_range})"
      end

      #: () -> String
      def changed
        "#{variant} is #{@comparison.verdict} than #{rival} in #{@figures.label}: " \
          "#{@figures.size} #{lower? ? "lower" : "higher"} (#{@figures.size_range})"
      end

      #: () -> String
      def equivalent = "#{variant} is equivalent to #{rival}: the change in #{@figures.label} is within the margin (#{@figures.range})"

      #: () -> String
      def inconclusive = "#{variant} against #{rival} is inconclusive: #{evidence}.#{outlook}"

      #: () -> String
      def evidence
        return "the change in #{@figures.label} is estimated at #{@figures.change} (#{@figures.range})" if @figures.range
        return "#{@imported ? "one process" : "one round"} gives no interval for #{@figures.label}" if @comparison.rounds < 2

        "#{@figures.label} changed by exactly #{@figures.change} in every round, which leaves no spread to judge by"
      end

      #: () -> String?
      def outlook
        needed = @comparison.rounds_needed or return
        return " A verdict would take over #{Numbers.grouped(MANY_ROUNDS)} more rounds." if needed > MANY_ROUNDS

        " A verdict would take about #{Numbers.count(needed, @imported ? "more run" : "more round")}."
      end

      #: () -> String?
      def memory
        memory = @memory
        return unless memory&.changed?

        "uses #{Numbers.quantity(memory.difference.abs, memory.unit)} #{memory.difference.negative? ? "less" : "more"} memory"
      end
    end
  end
end
