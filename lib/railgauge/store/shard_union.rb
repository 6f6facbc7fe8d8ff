# frozen_string_literal: true

module Railgauge
  module Store
    # The one run that several shards make together.
    class ShardUnion
      # @rbs @runs_by_path: Hash[String, Run]
      # @rbs @runs: Array[Run]

      # The first gives the plan.
      #: (Hash[String, Run]) -> void
      def initialize(runs_by_path)
        @runs_by_path = runs_by_path
        @runs = runs_by_path.values
      end

      #: (?aim: Aim) -> Run
      def run(aim: Aim::VERDICT)
        versions_of_rounds = @runs.flat_map(&:rounds).group_by { |round| [round.workload, round.number] }.values
        repeated_count = versions_of_rounds.count { |versions| versions.size > 1 && versions.uniq.size > 1 }
        rounds = earliest_rounds(versions_of_rounds)
        joined = Run.new(plan: plan(repeated_count).aimed_at(aim), pilots:, rounds:, voids:, damaged:)
        joined.with(failures: lasting_failures(joined))
      end

      private

      # The first to be measured counts, so that running a shard again cannot pick a result.
      #: (Array[Array[Round]]) -> Array[Round]
      def earliest_rounds(versions_of_rounds)
        rounds = versions_of_rounds.filter_map { |versions| versions.min_by { |round| round.started_at.to_s } }
        rounds.sort_by { |round| [round.workload, round.number] }
      end

      #: (Integer) -> Plan
      def plan(repeated_count)
        first_plan = @runs.fetch(0).plan
        caveats = first_plan.caveats
        caveats += [repetition_caveat(repeated_count)] if repeated_count.positive?
        first_plan.with(shard: nil, command: without_shard_option(first_plan.command), caveats: caveats.uniq(&:code))
      end

      #: (Integer) -> Caveat
      def repetition_caveat(count)
        message = "Shards were run more than once, and #{count} of their rounds came twice. " \
          "The earlier of each counts; leave its folder out of the merge to use the later."
        Caveat.new(code: "repeated_rounds", message:)
      end

      #: (Array[String]) -> Array[String]
      def without_shard_option(words)
        words.reject.with_index do |word, index|
          follows_option = index.positive? && words[index - 1] == "--shard"
          follows_option || word.match?(/\A--shard(=|\z)/)
        end
      end

      # Each workload's first, with the caveats of all.
      #: () -> Array[Pilot]
      def pilots
        @runs.flat_map(&:pilots).group_by(&:workload).values.map do |twins|
          caveats = twins.flat_map(&:caveats).uniq { |caveat| [caveat.code, caveat.variant, caveat.clause] }
          twins.fetch(0).with(caveats:, changes: twins.map(&:changes).find(&:any?).to_a)
        end
      end

      # Like attempts within one shard are several, and the same shard given twice has them once.
      #: () -> Array[Void]
      def voids
        @runs.flat_map(&:voids).uniq.flat_map do |void|
          most_in_one_shard = @runs.map { |run| run.voids.count(void) }.max.to_i
          Array.new(most_in_one_shard, void)
        end
      end

      #: () -> Array[String]
      def damaged
        @runs_by_path.flat_map { |path, run| run.damaged.map { |file| File.join(path, file) } }
      end

      # A failure is past once a later try has delivered the rounds.
      #: (Run) -> Array[Failure]
      def lasting_failures(joined)
        failures = @runs.flat_map(&:failures).uniq(&:workload)
        failures.reject { |failure| Analysis::Stopping.new(joined).done?(failure.workload) }
      end
    end
  end
end
