# frozen_string_literal: true

module Railgauge
  module Library
    # Holds a block's objects, bytes and queries against limits that are given, or else against its recorded budget.
    class BudgetCheck
      # Setting this records the budgets of the tests that run.
      UPDATE = "RAILGAUGE_UPDATE" #: String
      # What a count may exceed its record by: a share, and a few more.
      SLACK = {objects: [0.02, 2], bytes: [0.05, 1024], queries: [0.0, 0]}.freeze #: Hash[Symbol, [Float, Integer]]
      WARMUP = 2 #: Integer
      RUNS = 3 #: Integer
      TOP = 5 #: Integer

      # @rbs @name: String
      # @rbs @limits: Hash[Symbol, Integer]
      # @rbs @file: BudgetFile

      #: (String, Hash[Symbol, Integer]) -> void
      def initialize(name, limits)
        raise ArgumentError, "a budget is for #{SLACK.keys.join(", ")}; time is gated by `railgauge compare`" unless (limits.keys - SLACK.keys).empty?

        @name = name
        @limits = limits
        @file = BudgetFile.new
      end

      # What is wrong, if anything. The least of a few runs counts, since caches and other threads only ever add.
      #: () { () -> void } -> String?
      def failure(&block)
        WARMUP.times { yield }
        counts = Array.new(RUNS) { Usage.of(&block).counts }.reduce { |least, more| least.merge(more) { |_, one, other| [one, other].min } }.to_h
        return record(counts) if @limits.empty? && !["", "0", nil].include?(ENV[UPDATE])

        limits = @limits.empty? ? recorded : @limits
        return "#{@name} has no budget in #{@file.path}. Record it by running the tests with #{UPDATE}=1." unless limits

        problems = limits.filter_map { |name, limit| problem(name, counts[name], limit) }
        ["#{@name} is over its budget:", *problems, *culprits(&block), *(["If that is meant, run the tests with #{UPDATE}=1."] if @limits.empty?).to_a].join("\n") if problems.any?
      end

      private

      #: (Hash[Symbol, Integer]) -> nil
      def record(counts)
        @file[@name] = counts
        nil
      end

      #: () -> Hash[Symbol, Integer]?
      def recorded = @file[@name]&.slice(*SLACK.keys)&.to_h { |name, count| [name, SLACK.fetch(name).then { |share, more| (count * (1 + share)).floor + more }] }

      # A limit that cannot be checked must not pass.
      #: (Symbol, Integer?, Integer) -> String?
      def problem(name, count, limit)
        return "  #{name} cannot be counted here: #{(name == :queries) ? "Active Record is not loaded" : Recorders.problem("memory")}" unless count

        "  #{Reports::Numbers.grouped(count)} #{name}, and the most is #{Reports::Numbers.grouped(limit)}" if count > limit
      end

      #: () { () -> void } -> Array[String]
      def culprits(&block)
        ledger = Profiles::Ledger.new(Usage.of(exact: true, &block).recording&.memory || (return []))
        part = ledger.ranked(:app, :objects).any? ? :app : :self
        top = %i[objects bytes].map { |cost| ledger.ranked(part, cost).first(TOP) }.then { |by_objects, by_bytes| by_objects.to_a.zip(by_bytes.to_a).flatten.compact.uniq(&:routine).first(TOP) }
        ["These allocate most:", *top.map { |entry| "  #{entry.routine.name} (#{entry.routine.file}:#{entry.routine.line}): #{Profiles::Units.summary(entry[part].slice(:objects, :bytes))}" }]
      end
    end
  end
end
