# frozen_string_literal: true

module Railgauge
  module Analysis
    # Decides whether a workload has had enough rounds, and guesses how many it will take.
    class Stopping
      # @rbs @run: Run

      #: (Run) -> void
      def initialize(run)
        @run = run
      end

      #: (String) -> bool
      def done?(workload)
        finished = @run.plan.finished
        return finished.include?(workload) if finished

        rounds = @run.rounds_of(workload)
        return true if rounds.size >= last_look

        looks.any? { |look| look <= rounds.size && settled?(workload, rounds.first(look)) }
      end

      # Their names.
      #: () -> Array[String]
      def done_workloads = workloads.select { |workload| done?(workload) }

      #: () -> bool
      def all_done? = workloads.all? { |workload| done?(workload) }

      # A shard has nothing left to measure long before its run is done.
      #: () -> bool
      def nothing_left?
        shard = @run.plan.own_shard
        return all_done? unless shard

        workloads.all? { |workload| (shard.numbers(experiment, workload) - stored_numbers(workload)).empty? }
      end

      # The numbers of the rounds that a workload lacks until its next look.
      #: (String) -> Array[Integer]
      def wanted(workload)
        return [] if done?(workload)

        stored = stored_numbers(workload)
        (1..look_from(stored.size + 1)).to_a - stored
      end

      # The look at which the workload will probably stop or, once it is done, the rounds that it took.
      #: (String) -> Integer
      def expected_rounds(workload)
        rounds = @run.rounds_of(workload)
        return rounds.size if done?(workload)

        shard = @run.plan.own_shard
        return shard.numbers(experiment, workload).size if shard

        more_rounds = [rounds_until_settled(workload, rounds), 1].max.to_i
        look_from(rounds.size + more_rounds)
      end

      private

      #: () -> Experiment
      def experiment = @run.experiment

      #: () -> Array[String]
      def workloads = experiment.workloads.map(&:name)

      #: (String) -> Array[Integer]
      def stored_numbers(workload) = @run.rounds_of(workload).map(&:number)

      # Those at which a workload may stop.
      #: () -> Array[Integer]
      def looks = experiment.exact_rounds ? [last_look] : @run.plan.looks

      #: () -> Integer
      def last_look = @run.plan.looks.fetch(-1)

      # The first look with at least that many rounds, or else the last.
      #: (Integer) -> Integer
      def look_from(count) = looks.find { |look| look >= count } || last_look

      # One variant alone has nothing to settle, so it stops at the first look.
      #: (String, Array[Round]) -> bool
      def settled?(workload, rounds)
        guards = Verdicts::Guards.new(@run, workload, rounds:) if @run.plan.awaits_guards
        experiment.candidates.all? do |variant|
          variant_settled?(pairings_of(workload, rounds, variant.name), guards&.readings_of(variant.name).to_a)
        end
      end

      # A proven loss settles the overall verdict, unless it is a guard's and the primary metric may yet be worse.
      #: (Array[Pairing?], Array[Verdicts::GuardReading]) -> bool
      def variant_settled?(pairings, guards)
        undecided = pairings.select { |pairing| pairing.nil? || pairing.verdict == "inconclusive" }
        return undecided.compact.none?(&:loses_beyond_margin?) if guards.any?(&:proven?)
        return false if undecided.size.positive?

        pairings.compact.any? { |pairing| pairing.verdict == "worse" } || guards.none?(&:open?)
      end

      # Where that cannot be told, it may take all the rounds there are.
      #: (String, Array[Round]) -> Integer
      def rounds_until_settled(workload, rounds)
        return 0 if rounds.size < 2

        guesses = primary_pairings(workload, rounds).map { |pairing| pairing&.more_rounds || last_look }
        guesses.max || 0
      end

      #: (String, Array[Round]) -> Array[Pairing?]
      def primary_pairings(workload, rounds)
        experiment.candidates.flat_map { |variant| pairings_of(workload, rounds, variant.name) }
      end

      # One for each primary metric; nil for one that this version does not know.
      #: (String, Array[Round], String) -> Array[Pairing?]
      def pairings_of(workload, rounds, variant)
        metrics = experiment.metrics_of(workload).values_at(*experiment.primary_of(workload))
        metrics.map { |metric| Pairing.new(@run.plan, rounds, variant, metric) if metric }
      end
    end
  end
end
