# frozen_string_literal: true

module Railgauge
  module Config
    # Reads `--shard I/N`, and makes sure that all shards will do the same work.
    module Sharding
      #: (Field) -> Shard
      def self.shard(field)
        index, count = field.word.match(%r{\A(\d{1,9}) ?/ ?(\d{1,9})\z})&.captures&.map(&:to_i)
        field.expected("two numbers, I/N", hint: "the first of four shards is `1/4`") unless index && count
        field.expected("one of at most #{Shard::MOST}", hint: "use fewer shards") if count > Shard::MOST
        field.expected("I/N with I from 1 to N", hint: "the first of four shards is `1/4`, and the last `4/4`") unless index.between?(1, count)
        Shard.new(index:, count:)
      end

      # The experiment with no size left to a pilot.
      #: (Experiment) -> Experiment
      def self.sized(experiment)
        # A command is long enough to be timed by itself.
        workloads = experiment.workloads.map { |workload| workload.command ? workload.with(actions: workload.actions || 1) : workload }
        workloads.each do |workload|
          keys = unsized(workload)
          next if keys.empty?

          raise InputError.new("all shards must do the same work, but #{workload.name} has no `#{keys.join("` and `")}`", at: workload.location,
            hint: "give the sizes here, or save them once with `railgauge plan --out DIR` and give every shard `--plan DIR`")
        end
        experiment.with(workloads:)
      end

      #: (Workload) -> Array[String]
      def self.unsized(workload)
        return [] if workload.mode == "startup" || workload.command

        {(workload.kind_traits.serves_http ? "actions" : "iterations") => workload.actions, "warmup" => workload.warmup || workload.mode == "memory"}.reject { |_, given| given }.keys
      end
      private_class_method :unsized
    end
  end
end
