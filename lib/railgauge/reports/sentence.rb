# frozen_string_literal: true

module Railgauge
  module Reports
    # Says in words what one comparison found.
    class Sentence
      # No experiment can ask for more, so a closer figure would only look precise.
      MANY_ROUNDS = 1000 #: Integer

      # @rbs @comparison: Comparison
      # @rbs @figures: Figures
      # @rbs @imported: bool

      # Nil unless it changed.
      #: (Comparison) -> String?
      def self.memory_use(memory)
        return unless memory.changed?

        amount = Numbers.quantity(memory.difference.abs, memory.unit)
        "it uses #{amount} #{memory.difference.negative? ? "less" : "more"} memory"
      end

      #: (Comparison, ?per: String, ?imported: bool) -> void
      def initialize(comparison, per: "action", imported: false)
        @comparison = comparison
        @figures = Figures.new(comparison, per:)
        @imported = imported
      end

      #: () -> String
      def to_s = ["#{statement}.", *outlook].join(" ")

      # The verdict and its figures, without a full stop.
      #: () -> String
      def statement
        return "#{variant} is no worse than #{rival}: #{finding}" if @comparison.no_worse
        return "#{variant} against #{rival} is inconclusive: #{finding}" unless @comparison.conclusive?
        return "#{variant} is equivalent to #{rival}: #{finding}" unless @comparison.changed?
        return "#{variant} is #{lower? ? "faster" : "slower"} than #{rival}: #{finding}" if time?

        "#{variant} is #{@comparison.verdict} than #{rival} in #{@figures.label}: #{size_and_direction}"
      end

      # The figures alone, as a clause.
      # "20% faster" could mean 20% less time or 20% more work in the time, which is 16.7% less.
      #: () -> String
      def finding
        return "any loss in #{@figures.label} is within the margin (#{@figures.range})" if @comparison.no_worse
        return evidence unless @comparison.conclusive?
        return "the change in #{@figures.label} is within the margin (#{@figures.range})" unless @comparison.changed?
        return "it takes #{@figures.size} #{lower? ? "less" : "more"} time (#{@figures.size_range})" if time?

        "its #{@figures.label} is #{size_and_direction}"
      end

      # A sentence on what a verdict would take, if there is none yet.
      #: () -> String?
      def outlook
        needed = @comparison.rounds_needed
        return unless needed
        return "A verdict would take over #{Numbers.grouped(MANY_ROUNDS)} more rounds." if needed > MANY_ROUNDS

        "A verdict would take about #{Numbers.count(needed, @imported ? "more run" : "more round")}."
      end

      private

      #: () -> String
      def variant = Text.safe(@comparison.variant)

      #: () -> String
      def rival = "#{Text.safe(@comparison.baseline)} on #{Text.safe(@comparison.workload)}"

      #: () -> bool
      def time? = @comparison.metric == "time"

      #: () -> bool
      def lower? = @comparison.difference.negative?

      #: () -> String
      def size_and_direction = "#{@figures.size} #{lower? ? "lower" : "higher"} (#{@figures.size_range})"

      #: () -> String
      def evidence
        label = @figures.label
        return "the change in #{label} is estimated at #{@figures.change} (#{@figures.range})" if @figures.range
        return "one #{@imported ? "process" : "round"} gives no interval for #{label}" if @comparison.rounds < 2

        "#{label} changed by exactly #{@figures.change} in every round, which leaves no spread to judge by"
      end
    end
  end
end
