# frozen_string_literal: true

module Railgauge
  module Analysis
    module Capacity
      # The caveats of a workload in capacity mode.
      class Caveats
        # A p99 of fewer actions is little more than their slowest.
        ENOUGH_ACTIONS = 200 #: Integer

        # @rbs @run: Run
        # @rbs @workload: Workload
        # @rbs @rounds: Array[Round]

        #: (Run, Workload) -> void
        def initialize(run, workload)
          @run = run
          @workload = workload
          @rounds = run.home_rounds_of(workload.name)
        end

        #: () -> Array[Caveat]
        def all
          return [] if @rounds.empty? || !@workload.mode_traits.finds_rate

          own = variants.flat_map { |variant| [limit_missed(variant), client_limits(variant), few_actions(variant)] }
          [*own, shared_cores].compact
        end

        private

        #: () -> Array[String]
        def variants = @run.experiment.variants.map(&:name)

        #: (String) -> Conditions
        def conditions_of(variant) = Conditions.new(@rounds.filter_map { |round| round.trial(variant) })

        #: (Float) -> String
        def milliseconds(seconds) = "#{(seconds * 1000).round(1).to_s.delete_suffix(".0")} ms"

        # Two variants that both hold nothing are not thereby alike.
        #: (String) -> Caveat?
        def limit_missed(variant)
          conditions = conditions_of(variant)
          return if conditions.miss_count.zero?

          clause = "#{variant} held no rate in #{conditions.miss_count} of #{@rounds.size} rounds"
          message = "#{clause}. With one action at a time its p99 is #{milliseconds(conditions.alone_p99)}, " \
            "against a limit of #{milliseconds(@workload.p99_seconds.to_f)}. " \
            "Raise the limit, or find the slow action with `profile`."
          baseline = @run.experiment.baseline_of(variant)
          undermines = baseline != variant && conditions_of(baseline).miss_count.positive?
          caveat("limit_missed", message).with(variant:, clause:, undermines:)
        end

        #: (String) -> Caveat?
        def client_limits(variant)
          return unless Bottleneck.of(@run, @workload, variant) == "client"

          clause = "Railgauge's client limited #{variant}"
          message = "#{clause}, which may hold more. Raise `users` above its count of threads. " \
            "If they are already, the app is quicker than one client can drive."
          caveat("client_limits", message).with(variant:, clause:, undermines: true)
        end

        #: (String) -> Caveat?
        def few_actions(variant)
          counts = conditions_of(variant).answers.map { |step| step.actions.to_f }
          return if counts.empty? || Stats::Descriptive.median(counts) >= ENOUGH_ACTIONS

          message = "Some rates of #{@workload.name} were each tried for under #{ENOUGH_ACTIONS} actions, " \
            "so they may read high. A larger --budget lengthens the tries, up to 15 s."
          caveat("few_actions", message)
        end

        #: () -> Caveat?
        def shared_cores
          conditions = variants.map { |variant| conditions_of(variant) }
          return if conditions.all?(&:client_apart?)

          share = conditions.map { |one| one.client_share_at(one.reading("capacity").to_f) }.max.to_f
          message = "The client had no core of its own, and took up to #{(share * 100).ceil}% of the machine. " \
            "Where CPU is the limit, the same machine without it holds about that much more."
          caveat("client_shares_cores", message)
        end

        #: (String, String) -> Caveat
        def caveat(code, message) = Caveat.new(code:, message:, workload: @workload.name)
      end
    end
  end
end
