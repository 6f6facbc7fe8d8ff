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
        @comparison = comparison
        @memory = memory
        @figures = Figures.new(comparison, per:)
        @imported = imported
      end

      #: () -> String
      def to_s
        return inconclusive unless @comparison.conclusive?
        return with_memory(equivalent, "but it") unless @comparison.changed?
        return with_memory(speed, "and") if @comparison.metric == "time"

        with_memory(changed, "and it")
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
      def equivalent
        "#{variant} is equivalent to #{rival}: the change in #{@figures.label} is within the margin (#{@figures.range})"
      end

      #: () -> String
      def inconclusive
        sentences = ["#{variant} against #{rival} is inconclusive: #{evidence}.", outlook]
        sentences << "#{variant} #{memory_use}." if memory_use
        sentences.compact.join(" ")
      end

      #: () -> String
      def evidence
        label = @figures.label
        return "the change in #{label} is estimated at #{@figures.change} (#{@figures.range})" if @figures.range
        return "one #{@imported ? "process" : "round"} gives no interval for #{label}" if @comparison.rounds < 2

        "#{label} changed by exactly #{@figures.change} in every round, which leaves no spread to judge by"
      end

      #: () -> String?
      def outlook
        needed = @comparison.rounds_needed
        return unless needed
        return "A verdict would take over #{Numbers.grouped(MANY_ROUNDS)} more rounds." if needed > MANY_ROUNDS

        "A verdict would take about #{Numbers.count(needed, @imported ? "more run" : "more round")}."
      end

      #: (String, String) -> String
      def with_memory(clause, conjunction) = memory_use ? "#{clause}, #{conjunction} #{memory_use}." : "#{clause}."

      #: () -> String?
      def memory_use
        memory = @memory
        return unless memory&.changed?

        amount = Numbers.quantity(memory.difference.abs, memory.unit)
        "uses #{amount} #{memory.difference.negative? ? "less" : "more"} memory"
      end
    end
  end
end
