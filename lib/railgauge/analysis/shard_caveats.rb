# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats of a run whose rounds are dealt to shards, while it lacks some of them.
    class ShardCaveats
      MOST_NAMED = 8 #: Integer

      # @rbs @run: Run

      #: (Run) -> void
      def initialize(run)
        @run = run
      end

      #: () -> Array[Caveat]
      def all
        shard = @run.plan.own_shard
        return [one_shard(shard)] if shard && shard.count > 1

        count = @run.plan.shards
        return [] if count.nil? || Stopping.new(@run).all_done?

        [missing_shards(count)]
      end

      private

      #: (Shard) -> Caveat
      def one_shard(shard)
        message = "This is shard #{shard} alone, which gets no verdict. `railgauge merge` joins it with the others."
        Caveat.new(code: "one_shard", message:)
      end

      #: (Integer) -> Caveat
      def missing_shards(count)
        indexes = unfinished_indexes(count)
        verb = indexes.one? ? "is" : "are"
        message = "Of #{count} shards, #{list(indexes)} #{verb} missing or unfinished. " \
          "The rounds so far do not settle every workload: run those shards, and merge again."
        Caveat.new(code: "missing_shards", message:)
      end

      #: (Integer) -> Array[Integer]
      def unfinished_indexes(count)
        experiment = @run.experiment
        stored = @run.rounds.to_h { |round| [[round.workload, round.number], true] }
        (1..count).reject do |index|
          shard = Shard.new(index:, count:)
          experiment.workloads.all? do |workload|
            shard.numbers(experiment, workload.name).all? { |number| stored.key?([workload.name, number]) }
          end
        end
      end

      #: (Array[Integer]) -> String
      def list(indexes)
        named = indexes.first(MOST_NAMED).join(", ")
        return named if indexes.size <= MOST_NAMED

        "#{named} and #{indexes.size - MOST_NAMED} more"
      end
    end
  end
end
