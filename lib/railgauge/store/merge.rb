# frozen_string_literal: true

module Railgauge
  module Store
    # Joins the folders of shards into one run. Their order does not matter, and no round counts twice.
    class Merge
      # @rbs @target: RunFolder
      # @rbs @runs: Hash[String, Run]

      # A target that holds an earlier merge gains the rounds that it lacks.
      #: (Array[String], RunFolder) -> void
      def initialize(paths, target)
        raise InputError.new("there is nothing to merge", hint: "name the shards' folders, like `railgauge merge shard-1 shard-2 --out all`") if paths.empty?

        @target = target
        folders = paths.map { |path| RunFolder.new(path) } + (target.started? ? [target] : [])
        runs = folders.uniq { |folder| File.exist?(folder.path) ? File.realpath(folder.path) : folder.path }.to_h { |folder| [folder.path, folder.read(lenient: true)] }
        @runs = runs.sort_by { |path, run| [run.plan.shard.to_i, run.rounds.filter_map(&:started_at).min.to_s, path] }.to_h
      end

      #: () -> Run
      def call
        @runs.each { |path, run| check(path, run) }
        raise InputError.new("#{@target.path} is a shard", hint: "give --out a new or empty folder") if @target.started? && @target.plan.shard

        merged.tap { |run| @target.replace(run, files) }
      end

      private

      #: () -> Array[Run]
      def runs = @runs.values

      #: () -> Hash[Round, String]
      def files
        @runs.each_with_object({}.compare_by_identity) { |(path, run), all| run.rounds.each { |round| all[round] = RunFolder.new(path).round_file(round) } if run.damaged.empty? }
      end

      #: (String, Run) -> void
      def check(path, run)
        raise InputError.new("#{path} is not a shard", hint: "shards come from `railgauge run --shard I/N`; `import` compares whole runs") unless run.plan.shards

        @runs.each do |other_path, other|
          break if other.equal?(run)

          what = difference(other, run) or next
          raise InputError.new("#{other_path} and #{path} are shards of different experiments: they differ in #{what}", hint: "run every shard with the same file, code, Rubies and --plan")
        end
      end

      #: (Run, Run) -> String?
      def difference(one, other)
        return "the experiment file" unless one.plan.identity == other.plan.identity
        return "the number of shards" unless one.plan.shards == other.plan.shards

        one.pilots.filter_map do |pilot|
          twin = other.pilot_of(pilot.workload) or next
          pilot.differences(twin.identity).first || ("the sizes of #{pilot.workload}" unless [pilot.actions, pilot.warmup] == [twin.actions, twin.warmup])
        end.first
      end

      #: () -> Run
      def merged
        versions = runs.flat_map(&:rounds).group_by { |round| [round.workload, round.number] }.values
        # The first to be measured counts, so that running a shard again cannot pick a result.
        rounds = versions.map { |all| all.min_by { |round| round.started_at.to_s } }.compact.sort_by { |round| [round.workload, round.number] }
        run = Run.new(plan: plan(versions.count { |all| all.size > 1 && all.uniq.size > 1 }), pilots:, rounds:, voids:, damaged:)
        run.with(failures: runs.flat_map(&:failures).uniq(&:workload).reject { |failure| Analysis::Stopping.new(run).done?(failure.workload) })
      end

      #: (Integer) -> Plan
      def plan(repeated)
        first = runs.fetch(0).plan
        caveat = Caveat.new(code: "repeated_rounds", message: "Shards were run more than once, and #{repeated} of their rounds came twice. The earlier of each counts.")
        words = first.command.each_with_index.reject { |word, index| word.match?(/\A--shard(=|\z)/) || (index.positive? && first.command[index - 1] == "--shard") }.map(&:first)
        first.with(shard: nil, command: words, caveats: [*first.caveats, (caveat if repeated.positive?)].compact.uniq(&:code))
      end

      #: () -> Array[Pilot]
      def pilots
        runs.flat_map(&:pilots).group_by(&:workload).values.map { |all| all.fetch(0).with(caveats: all.flat_map(&:caveats).uniq { |caveat| [caveat.code, caveat.variant] }) }
      end

      # Like attempts within one shard are several, and the same shard given twice has them once.
      #: () -> Array[Void]
      def voids = runs.flat_map(&:voids).uniq.flat_map { |void| Array.new(runs.map { |run| run.voids.count(void) }.max.to_i, void) }

      #: () -> Array[String]
      def damaged = @runs.flat_map { |path, run| run.damaged.map { |file| File.join(path, file) } }
    end
  end
end
