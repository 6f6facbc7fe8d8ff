# frozen_string_literal: true

module Railgauge
  module Analysis
    # Decides whether a workload has had enough rounds, and guesses how many it will take.
    class Stopping
      # Shards that have stopped may have gone this far past the look that settled them.
      MOST_LOOKS_BACK = 60 #: Integer

      # @rbs @run: Run

      #: (Run) -> void
      def initialize(run)
        @run = run
      end

      #: (String) -> bool
      def done?(workload)
        finished = @run.plan.finished
        return finished.include?(workload) if finished

        !final_count(workload).nil?
      end

      # Whether a round that has just been measured should be stored. One that comes after the verdict is dropped, so
      # that the verdict stays as it was given, unless it has seen the variants do different work.
      #: (Round) -> bool
      def takes?(round) = round.differences.any? || !done?(round.workload)

      # Without the rounds that came ahead of their turn, and that a finished workload turned out not to need.
      #: () -> Run
      def run_as_judged
        return @run if @run.plan.finished

        rounds = workloads.flat_map { |workload| judged_rounds(workload) }
        (rounds.size < @run.rounds.size) ? @run.with(rounds:) : @run
      end

      # Their names.
      #: () -> Array[String]
      def done_workloads = workloads.select { |workload| done?(workload) }

      # Those of them that did not need all their rounds.
      #: () -> Array[String]
      def settled_early = workloads.select { |workload| stored_numbers(workload).size < last_look && done?(workload) }

      #: () -> bool
      def all_done? = workloads.all? { |workload| done?(workload) }

      # A shard has nothing left to measure long before its run is done.
      #: () -> bool
      def nothing_left?
        shard = @run.plan.own_shard
        return all_done? unless shard

        workloads.all? { |workload| (shard.numbers(experiment, workload) - stored_numbers(workload)).empty? }
      end

      # The numbers of the rounds that a workload lacks until its next look or, with a `stride`, until the first look
      # from the next multiple of that.
      #: (String, ?stride: Integer) -> Array[Integer]
      def wanted(workload, stride: 1)
        return [] if done?(workload)

        next_multiple = (@run.unbroken_count_of(workload) / stride + 1) * stride
        (1..look_from(next_multiple)).to_a - stored_numbers(workload)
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

      # How many rounds a workload's verdict rests on. Nil while it needs more.
      #: (String) -> Integer?
      def final_count(workload)
        count = @run.rounds_of(workload).size
        return count if count >= last_look

        standing_looks(workload).find { |look| Settling::Look.new(@run, workload, count: look).settled? }
      end

      # Those that could have ended a workload, the latest first. A run that looks after every round has ended at no
      # earlier one, or it would not have gone on. Shards go on regardless.
      #: (String) -> Array[Integer]
      def standing_looks(workload)
        unbroken_count = @run.unbroken_count_of(workload)
        reached = looks.select { |look| look <= unbroken_count }.reverse
        reached.first((@run.plan.every_round? && @run.plan.shards.nil?) ? 1 : MOST_LOOKS_BACK)
      end

      # Different work is a fact whichever round saw it, so that is kept.
      #: (String) -> Array[Round]
      def judged_rounds(workload)
        rounds = @run.rounds_of(workload)
        count = final_count(workload) if @run.plan.shards || @run.last_look_of(workload) < rounds.size
        return rounds if count.nil? || count == rounds.size

        last = rounds.fetch(count - 1)
        [*rounds.first(count - 1), last.with(differences: rounds.drop(count - 1).flat_map(&:differences))]
      end

      # Where that cannot be told, it may take all the rounds there are.
      #: (String, Array[Round]) -> Integer
      def rounds_until_settled(workload, rounds)
        return 0 if rounds.size < 2

        Settling::Look.new(@run, workload, count: rounds.size).more_rounds || last_look
      end
    end
  end
end
