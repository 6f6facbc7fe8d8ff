# frozen_string_literal: true

module Railgauge
  module CLI
    module Searches
      # Sends each step of a search to the machine that `--on` names.
      class OtherHost
        # @rbs @target: String
        # @rbs @send_keys: bool
        # @rbs @notify: notify

        #: (String, send_keys: bool, notify: notify) -> void
        def initialize(target, send_keys:, notify:)
          @target = target
          @send_keys = send_keys
          @notify = notify
          return unless target.include?(",")

          raise InputError.new("--on names several hosts, and a search sizes one machine", hint: "name one of them")
        end

        #: (Experiment, out: String, progress: Running::Runner::_Progress, budget_seconds: Float?, aim: Aim) -> Run
        def call(experiment, out:, progress:, budget_seconds:, aim:)
          executor = Executors::Targets.for(@target, notify: @notify, send_keys: @send_keys)
          Executors::Dispatcher.new(experiment, executor, out:, progress:, budget_seconds:, aim:).call
        end
      end
    end
  end
end
