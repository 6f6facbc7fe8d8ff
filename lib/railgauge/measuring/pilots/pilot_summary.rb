# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # Turns what a pilot saw of each variant into what holds for all rounds.
      module PilotSummary
        # Of variants that have rehearsed.
        #: (Array[Staging::Slot], Array[PilotObservation], actions: Integer) -> Pilot
        def self.of(slots, observations, actions:)
          workload = slots.fetch(0).workload
          choice = ScheduleChoice.new(slots, observations)
          Pilot.new(
            workload: workload.name,
            schedule: choice.schedule,
            actions:,
            warmup: observations.map(&:warmup).max,
            quiet_seconds: observations.map(&:quiet_seconds).max,
            setups: observations.to_h { |observation| [observation.variant, observation.setup.to_stored] },
            curves: observations.to_h { |observation| [observation.variant, observation.curve] },
            caveats: choice.caveats + unsettled(workload, observations)
          )
        end

        # Of a mode whose variants always run one at a time. The set-ups are by variant.
        #: (Workload, Hash[String, Setup], actions: Integer, warmup: Integer) -> Pilot
        def self.isolated(workload, setups, actions:, warmup:)
          stored_setups = setups.transform_values(&:to_stored)
          Pilot.new(workload: workload.name, schedule: "isolated", actions:, warmup:, setups: stored_setups)
        end

        #: (Workload, Array[PilotObservation]) -> Array[Caveat]
        def self.unsettled(workload, observations)
          warmup = observations.reject(&:settled).map(&:warmup).max
          return [] unless warmup

          message = "#{workload.name} never settled: its speed was still changing when the pilot gave up. " \
            "The result is for processes of #{warmup} #{workload.unit}s or so; set `warmup` for older ones."
          [Caveat.new(code: "warmup_unsettled", message:, workload: workload.name)]
        end
        private_class_method :unsettled
      end
    end
  end
end
