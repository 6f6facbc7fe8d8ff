# frozen_string_literal: true

require "socket"

module Railgauge
  module CLI
    # Chooses where an experiment's rounds run, by `--shard`, `--plan` and `--on`.
    class Placement
      # Pairs of options, and why they do not go together.
      CLASHES = {
        %w[shard on] => "--on deals the rounds out by itself",
        %w[shard fail_on] => "a shard alone has no verdict; give it to `railgauge merge`",
        %w[shard budget] => "a shard runs all its rounds; lower `rounds`",
        %w[on budget] => "lower `rounds`, or set Slurm's own limit",
        %w[on explain] => "run `railgauge explain` on a host like those"
      }.freeze #: Hash[Array[String], String]

      # @rbs @options: Hash[String, untyped]
      # @rbs @flags: Flags

      #: (Hash[String, untyped]) -> void
      def initialize(options)
        @options = options
        @flags = Flags.new(options)
        keys, hint = CLASHES.find { |pair, _| pair.all? { |key| options[key] } }
        raise InputError.new("--#{keys.join(" and --").tr("_", "-")} do not go together", hint:) if keys
        raise InputError.new("--plan is for a shard", hint: "add --shard, or resume the plan's own folder with --out") if options["plan"] && !options["shard"]
      end

      #: (Experiment, progress: Progress, command: Array[String]) -> (Running::Runner | Executors::Dispatcher)
      def runner(experiment, progress:, command:)
        out = @options["out"]
        target = @options["on"]
        return Executors::Dispatcher.new(experiment, Executors::Targets.for(target, notify: ->(text) { progress.note(text) }), out:, progress:, command:) if target

        share = @flags.given("shard")&.then { |field| share(Config::Sharding.shard(field)) }
        experiment = Config::Sharding.sized(experiment) if share && !@options["plan"]
        Running::Runner.new(experiment, out:, progress:, command:, share:, budget_seconds: @flags.given("budget")&.seconds)
      end

      private

      # Rented machines often have one name among them, so each shard counts as a host.
      #: (Shard) -> Share
      def share(shard)
        share = Share.new(shard:, host: "shard #{shard.index} (#{Socket.gethostname})")
        path = @options["plan"] or return share
        saved = Store::RunFolder.new((File.basename(path) == Store::RunFolder::PLAN) ? File.dirname(path) : path).read
        lacking = saved.experiment.workloads.find { |workload| !saved.pilot_of(workload.name) }
        raise InputError.new("#{path} has no sizes for #{lacking.name}", hint: "make it again with `railgauge plan`") if lacking

        share.with(pilots: saved.pilots, identity: saved.plan.identity.to_s)
      end
    end
  end
end
