# frozen_string_literal: true

module Railgauge
  module Config
    # Reads `--shard I/N`, and makes sure that all shards will do the same work.
    module Sharding
      PATTERN = %r{\A(?<index>\d{1,9}) ?/ ?(?<count>\d{1,9})\z} #: Regexp

      #: (Field) -> Shard
      def self.shard(field)
        match = field.word.match(PATTERN)
        field.expected("two numbers, I/N", hint: "the first of four shards is `1/4`") unless match

        index = match[:index].to_i
        count = match[:count].to_i
        field.expected("one of at most #{Shard::MOST}", hint: "use fewer shards") if count > Shard::MOST
        return Shard.new(index:, count:) if index.between?(1, count)

        field.expected("I/N with I from 1 to N", hint: "the first of four shards is `1/4`, and the last `4/4`")
      end

      # The experiment with no size left to a pilot.
      #: (Experiment) -> Experiment
      def self.sized(experiment)
        experiment.with(workloads: experiment.workloads.map { |workload| sized_workload(workload) })
      end

      #: (Workload) -> Workload
      def self.sized_workload(workload)
        # A whole process is long enough to be timed by itself.
        return workload.with(actions: workload.actions || 1) if workload.kind_traits.runs_to_exit

        keys = missing_size_keys(workload)
        return workload if keys.empty?

        raise InputError.new(
          "all shards must do the same work, but #{workload.name} has no `#{keys.join("` and `")}`",
          at: workload.location,
          hint: "give the sizes here, or save them once with `railgauge plan --out DIR` " \
            "and give every shard `--plan DIR`"
        )
      end

      #: (Workload) -> Array[String]
      def self.missing_size_keys(workload)
        mode = workload.mode_traits
        return [] if mode.times_boot

        keys = [] #: Array[String]
        keys << workload.kind_traits.count_key unless workload.actions
        keys << "warmup" unless workload.warmup || mode.samples_memory
        keys
      end

      private_class_method :sized_workload, :missing_size_keys
    end
  end
end
