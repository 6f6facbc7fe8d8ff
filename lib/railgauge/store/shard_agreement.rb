# frozen_string_literal: true

module Railgauge
  module Store
    # Refuses to merge runs that are not shards of the very same work.
    module ShardAgreement
      #: (Hash[String, Run]) -> void
      def self.check(runs_by_path)
        checked = {} #: Hash[String, Run]
        runs_by_path.each do |path, run|
          refuse_whole_run(path) unless run.plan.shards
          checked.each do |earlier_path, earlier_run|
            difference = difference_between(earlier_run, run)
            refuse_pair(earlier_path, path, difference) if difference
          end
          checked[path] = run
        end
      end

      #: (Run, Run) -> String?
      def self.difference_between(run, other_run)
        return "the experiment file" unless run.plan.identity == other_run.plan.identity
        return "the number of shards" unless run.plan.shards == other_run.plan.shards

        run.pilots.filter_map { |pilot| pilot_difference(pilot, other_run.pilot_of(pilot.workload)) }.first
      end

      #: (Pilot, Pilot?) -> String?
      def self.pilot_difference(pilot, twin)
        return unless twin

        differences = pilot.unlike(twin.identity)
        return differences.first if differences.any?

        "the sizes of #{pilot.workload}" unless pilot.actions == twin.actions && pilot.warmup == twin.warmup
      end

      #: (String) -> bot
      def self.refuse_whole_run(path)
        raise InputError.new("#{path} is not a shard",
          hint: "shards come from `railgauge run --shard I/N`; `import` compares whole runs")
      end

      #: (String, String, String) -> bot
      def self.refuse_pair(path, other_path, difference)
        raise InputError.new(
          "#{path} and #{other_path} are shards of different experiments: they differ in #{difference}",
          hint: "run every shard with the same file, code, Rubies and --plan"
        )
      end
      private_class_method :difference_between, :pilot_difference, :refuse_whole_run, :refuse_pair
    end
  end
end
