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
        rounds.size >= last_look || looks.any? { |look| look <= rounds.size && settled?(rounds.first(look)) }
      end

      #: () -> bool
      def all_done? = @run.experiment.workloads.all? { |workload| done?(workload.name) }

      # A shard has nothing left to measure long before its run is done.
      #: () -> bool
      def nothing_left?
        shard = @run.plan.own_shard or return all_done?
        @run.experiment.workloads.all? { |workload| (shard.numbers(@run.experiment, workload.name) - @run.rounds_of(workload.name).map(&:number)).empty? }
      end

      # The numbers of the rounds that a workload lacks until its next look.
      #: (String) -> Array[Integer]
      def wanted(workload)
        stored = @run.rounds_of(workload).map(&:number)
        done?(workload) ? [] : (1..(looks.find { |look| look > stored.size } || last_look)).to_a - stored
      end

      # The look at which the workload will probably stop or, once it is done, the rounds that it took.
      #: (String) -> Integer
      def expected_rounds(workload)
        rounds = @run.rounds_of(workload)
        return rounds.size if done?(workload)

        shard = @run.plan.own_shard
        return shard.numbers(@run.experiment, workload).size if shard

        more = (rounds.size < 2) ? 0 : pairings(rounds).map { |pairing| pairing&.more_rounds || last_look }.max.to_i
        looks.find { |look| look > rounds.size && look >= rounds.size + more } || last_look
      end

      private

      #: () -> Array[Integer]
      def looks = @run.experiment.exact_rounds ? [last_look] : @run.plan.looks

      #: () -> Integer
      def last_look = @run.plan.looks.fetch(-1)

      # One variant alone has nothing to settle, so it stops at the first look.
      #: (Array[Round]) -> bool
      def settled?(rounds) = pairings(rounds).all? { |pairing| pairing && pairing.verdict != "inconclusive" }

      # One for each primary comparison; nil for a metric that this version does not know.
      #: (Array[Round]) -> Array[Pairing?]
      def pairings(rounds)
        metrics = @run.experiment.metrics_of(rounds.fetch(0).workload)
        @run.experiment.candidates.flat_map do |variant|
          @run.experiment.primary_of(rounds.fetch(0).workload).map do |name|
            metric = metrics[name]
            metric && Pairing.new(@run.plan, rounds, variant.name, metric)
          end
        end
      end
    end
  end
end
