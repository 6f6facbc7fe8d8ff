# frozen_string_literal: true

module Railgauge
  module Store
    # Joins the folders of shards into one run. Their order does not matter, and no round counts twice.
    class Merge
      # @rbs @target: RunFolder
      # @rbs @runs_by_path: Hash[String, Run]

      # A target that holds an earlier merge gains the rounds that it lacks.
      #: (Array[String], RunFolder) -> void
      def initialize(paths, target)
        if paths.empty?
          raise InputError.new("there is nothing to merge",
            hint: "name the shards' folders, like `railgauge merge shard-1 shard-2 --out all`")
        end

        @target = target
        folders = paths.map { |path| RunFolder.new(path) }
        folders << target if target.started?
        @runs_by_path = read_in_order(folders)
      end

      #: (?aim: Aim) -> Run
      def call(aim: Aim::VERDICT)
        ShardAgreement.check(@runs_by_path)
        refuse_shard_as_target
        run = ShardUnion.new(@runs_by_path).run(aim:)
        @target.replace(run, round_files)
        run
      end

      private

      # By shard, then by when it began, so that the order of the arguments decides nothing.
      #: (Array[RunFolder]) -> Hash[String, Run]
      def read_in_order(folders)
        distinct = folders.uniq { |folder| File.exist?(folder.path) ? File.realpath(folder.path) : folder.path }
        runs_by_path = distinct.to_h { |folder| [folder.path, folder.read(lenient: true)] }
        runs_by_path.sort_by { |path, run| [run.plan.shard.to_i, first_start_of(run), path] }.to_h
      end

      #: (Run) -> String
      def first_start_of(run) = run.rounds.filter_map(&:started_at).min.to_s

      #: () -> void
      def refuse_shard_as_target
        return unless @target.started? && @target.plan.shard

        raise InputError.new("#{@target.path} is a shard", hint: FolderLock::ADVICE)
      end

      # Those that can be copied as they are. Where a file is damaged, a round may have come from one of another name.
      #: () -> Hash[Round, String]
      def round_files
        files = {} #: Hash[Round, String]
        files.compare_by_identity
        @runs_by_path.each do |path, run|
          next if run.damaged.any?

          folder = RunFolder.new(path)
          run.rounds.each { |round| files[round] = folder.round_file(round) }
        end
        files
      end
    end
  end
end
