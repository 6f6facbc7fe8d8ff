# frozen_string_literal: true

require "socket"

module Railgauge
  module CLI
    # Chooses where an experiment's rounds run, by `--shard`, `--plan` and `--on`.
    class Placement
      # @rbs!
      #   type runner = Running::Runner | Executors::Dispatcher

      # Pairs of options, and why they do not go together.
      CLASHES = {
        %w[shard on] => "--on deals the rounds out by itself",
        %w[shard fail_on] => "a shard alone has no verdict; give it to `railgauge merge`",
        %w[shard budget] => "a shard cannot tell when its rounds are enough; lower `rounds`",
        %w[on explain] => "run `railgauge explain` on a host like those"
      }.freeze #: Hash[Array[String], String]

      # @rbs @options: Options

      #: (Options) -> void
      def initialize(options)
        @options = options
        check_clashes
        check_plan_has_shard
        check_keys_have_hosts
      end

      #: (Experiment, progress: Progress, command: Array[String]) -> runner
      def runner_for(experiment, progress:, command:)
        target = @options.text("on")
        return local_runner(experiment, progress:, command:) unless target

        send_keys = @options.given?("send_keys")
        executor = Executors::Targets.for(target, notify: ->(text) { progress.note(text) }, send_keys:)
        out = @options.text("out")
        Executors::Dispatcher.new(experiment, executor, out:, progress:, command:, budget_seconds:, aim:)
      end

      # Where the steps of a search run. Nil is here.
      #: (notify: notify) -> Searches::OtherHost?
      def other_host(notify:)
        target = @options.text("on")
        Searches::OtherHost.new(target, send_keys: @options.given?("send_keys"), notify:) if target
      end

      private

      #: () -> Float?
      def budget_seconds = @options.field("budget")&.seconds

      #: () -> Aim
      def aim = Analysis::Gate.aim_of(Gate.fail_on(@options))

      #: () -> void
      def check_clashes
        CLASHES.each do |keys, hint|
          next unless keys.all? { |key| @options.given?(key) }

          flags = keys.map { |key| Options.flag(key) }
          raise InputError.new("#{flags.join(" and ")} do not go together", hint:)
        end
      end

      #: () -> void
      def check_plan_has_shard
        return if @options.given?("shard") || !@options.given?("plan")

        raise InputError.new("--plan is for a shard", hint: "add --shard, or resume the plan's own folder with --out")
      end

      #: () -> void
      def check_keys_have_hosts
        return if @options.given?("on") || !@options.given?("send_keys")

        raise InputError.new("--send-keys is for --on ssh://", hint: "on this machine, the app has its keys already")
      end

      #: (Experiment, progress: Progress, command: Array[String]) -> Running::Runner
      def local_runner(experiment, progress:, command:)
        share = shard_share(progress)
        experiment = Config::Sharding.sized(experiment) if share && !@options.given?("plan")
        out = @options.text("out")
        Running::Runner.new(experiment, out:, progress:, command:, share:, budget_seconds:, aim:, chooses_load: true)
      end

      # Rented machines often have one name among them, so each shard counts as a host.
      #: (Progress) -> Share?
      def shard_share(progress)
        field = @options.field("shard")
        return unless field

        shard = Config::Sharding.shard(field)
        out = @options.text("out")
        siblings = Store::SiblingShards.new(out, shard, notify: ->(text) { progress.note(text) }) if out
        share = Share.new(shard:, host: "shard #{shard.index} (#{Socket.gethostname})", elsewhere: siblings)
        plan_path = @options.text("plan")
        return share unless plan_path

        saved = read_saved_plan(plan_path)
        share.with(pilots: saved.pilots, identity: saved.plan.identity.to_s)
      end

      # The path is that of the folder which `railgauge plan` made, or of the plan's file in it.
      #: (String) -> Run
      def read_saved_plan(path)
        folder = (File.basename(path) == Store::RunFolder::PLAN) ? File.dirname(path) : path
        saved = Store::RunFolder.new(folder).read
        unsized = saved.experiment.workloads.find { |workload| saved.pilot_of(workload.name).nil? }
        return saved unless unsized

        raise InputError.new("#{path} has no sizes for #{unsized.name}", hint: "make it again with `railgauge plan`")
      end
    end
  end
end
