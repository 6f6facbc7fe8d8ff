# frozen_string_literal: true

module Railgauge
  module Library
    # Holds a block's objects, bytes and queries against limits that are given, or else against its recorded budget.
    class BudgetCheck
      # What a count may exceed its record by: a share, and a few more.
      class Slack < Value
        attr_reader :share #: Float
        attr_reader :extra #: Integer

        #: (Integer) -> Integer
        def limit_for(recorded) = (recorded * (1 + share)).floor + extra
      end

      # Setting this records the budgets of the tests that run.
      UPDATE = "RAILGAUGE_UPDATE" #: String
      SLACK = {
        objects: Slack.new(share: 0.02, extra: 2),
        bytes: Slack.new(share: 0.05, extra: 1024),
        queries: Slack.new(share: 0.0, extra: 0)
      }.freeze #: Hash[Symbol, Slack]
      WARMUP_RUNS = 2 #: Integer
      COUNTED_RUNS = 3 #: Integer

      # @rbs @name: String
      # @rbs @given_limits: Hash[Symbol, Integer]
      # @rbs @file: BudgetFile

      # A label tells apart two budgets of one test.
      #: (String, label: String?, limits: Hash[Symbol, Integer]) -> void
      def initialize(test_name, label:, limits:)
        unless (limits.keys - SLACK.keys).empty?
          raise ArgumentError, "a budget is for #{SLACK.keys.join(", ")}; time is gated by `railgauge compare`"
        end

        @name = label ? "#{test_name} #{label}" : test_name
        @given_limits = limits
        @file = BudgetFile.new
      end

      # What is wrong, if anything.
      #: () { () -> void } -> String?
      def failure(&block)
        counts = least_counts(&block)
        if updating?
          @file.record(@name, counts)
          return
        end

        limits = uses_record? ? recorded_limits : @given_limits
        return "#{@name} has no budget in #{@file.path}. Record it by running the tests with #{UPDATE}=1." unless limits

        problems = limits.filter_map { |quantity, limit| problem_with(quantity, counts[quantity], limit) }
        over_budget(problems, &block) if problems.any?
      end

      private

      #: () -> bool
      def uses_record? = @given_limits.empty?

      #: () -> bool
      def updating? = uses_record? && !["", "0"].include?(ENV.fetch(UPDATE, ""))

      # The least of a few runs counts, since caches and other threads only ever add.
      #: () { () -> void } -> Hash[Symbol, Integer]
      def least_counts(&block)
        WARMUP_RUNS.times { yield }
        least = {} #: Hash[Symbol, Integer]
        COUNTED_RUNS.times do
          least.merge!(Usage.of(&block).counts) { |_, so_far, count| [so_far, count].min.to_i }
        end
        least
      end

      #: () -> Hash[Symbol, Integer]?
      def recorded_limits
        recorded = @file.counts_of(@name)
        return unless recorded

        recorded.slice(*SLACK.keys).to_h { |quantity, count| [quantity, SLACK.fetch(quantity).limit_for(count)] }
      end

      # A limit that cannot be checked must not pass.
      #: (Symbol, Integer?, Integer) -> String?
      def problem_with(quantity, count, limit)
        return "  #{quantity} cannot be counted here: #{why_uncounted(quantity)}" unless count
        return if count <= limit

        "  #{Reports::Numbers.grouped(count)} #{quantity}, and the most is #{Reports::Numbers.grouped(limit)}"
      end

      #: (Symbol) -> String?
      def why_uncounted(quantity)
        return "neither Active Record nor Sequel is loaded" if quantity == :queries

        BlockRecorder.problem_with(Profiles::Recorders::MEMORY)
      end

      #: (Array[String]) { () -> void } -> String
      def over_budget(problems, &block)
        lines = ["#{@name} is over its budget:", *problems, *Culprits.lines(&block)]
        lines << "If that is meant, run the tests with #{UPDATE}=1." if uses_record?
        lines.join("\n")
      end
    end
  end
end
