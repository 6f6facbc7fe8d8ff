# frozen_string_literal: true

module Railgauge
  module Store
    # The shards whose folders lie beside one shard's, and are named like it but for their number: `shard-2` beside
    # `shard-1`. Once their rounds together have settled a workload, `merge` needs no more of it.
    class SiblingShards
      NOTE = "The shards in this folder have settled %s, so it needs no more rounds" #: String

      # @rbs @path: String
      # @rbs @index: Integer
      # @rbs @notify: notify
      # @rbs @settled: Array[String]
      # @rbs @read_after: Integer? -- the count of this shard's own rounds when the others were last read

      #: (String, Shard, notify: notify) -> void
      def initialize(path, shard, notify:)
        @path = File.expand_path(path)
        @index = shard.index
        @notify = notify
        @settled = []
      end

      # The run is this shard's own.
      #: (Run, String) -> bool
      def settled?(run, workload)
        read_again(run) if run.plan.every_round? && @read_after != run.rounds.size
        @settled.include?(workload)
      end

      private

      # Shards that `merge` would refuse, or that cannot be read yet, settle nothing.
      #: (Run) -> void
      def read_again(run)
        @read_after = run.rounds.size
        runs_by_path = {@path => run}.merge(sibling_paths.to_h { |path| [path, RunFolder.new(path).read] })
        return if runs_by_path.one?

        ShardAgreement.check(runs_by_path)
        note_settled(Analysis::Stopping.new(ShardUnion.new(runs_by_path).run).settled_early)
      rescue InputError, SystemCallError
        nil
      end

      #: (Array[String]) -> void
      def note_settled(workloads)
        (workloads - @settled).each { |workload| @notify.call(format(NOTE, workload)) }
        @settled |= workloads
      end

      #: () -> Array[String]
      def sibling_paths
        parent, name = File.split(@path)
        names = Dir.children(parent).select { |other| named_alike?(name, other) }
        names.map { |other| File.join(parent, other) }.select { |path| RunFolder.new(path).started? }
      end

      #: (String, String) -> bool
      def named_alike?(name, other)
        parts, other_parts = [name, other].map { |text| text.b.split(/(\d+)/) }
        return false unless parts && parts.size == other_parts&.size

        differing = parts.zip(other_parts.to_a).reject { |part, other_part| part == other_part }
        differing.one? && differing.all? { |part, _| part.match?(/\A0*#{@index}\z/) }
      end
    end
  end
end
