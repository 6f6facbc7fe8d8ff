# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # What the pilot saw of one variant.
      class PilotObservation < Value
        defaults boot_seconds: 0.0, quiet_seconds: 0.0, services: [], puma_problem: nil

        attr_reader :variant #: String
        attr_reader :setup #: Hash[String, untyped]
        # Mean seconds per action of each block.
        attr_reader :curve #: Array[Float]
        attr_reader :warmup #: Integer
        attr_reader :settled #: bool
        # Its share of the wall seconds before the first block.
        attr_reader :boot_seconds #: Float
        # Wall seconds of a turn once warm, waiting included.
        attr_reader :turn_seconds #: Float
        attr_reader :collections_per_action #: Float
        attr_reader :quiet_seconds #: Float
        attr_reader :never_idle #: bool
        # What it uses outside its own processes and files, in words.
        attr_reader :services #: Array[String]
        # Why the app's config/puma.rb could not be read.
        attr_reader :puma_problem #: String?

        # Fields of a Pilot.
        #: (Array[PilotObservation]) -> Hash[Symbol, untyped]
        def self.summary(sightings)
          {
            warmup: sightings.map(&:warmup).max, quiet_seconds: sightings.map(&:quiet_seconds).max,
            setups: sightings.to_h { |each| [each.variant, each.setup] }, curves: sightings.to_h { |each| [each.variant, each.curve] }
          }
        end

        #: (Array[PilotObservation], Workload) -> Array[Caveat]
        def self.unsettled(sightings, workload)
          count = sightings.reject(&:settled).map(&:warmup).max or return []
          message = "#{workload.name} never settled: its speed was still changing after #{2 * count} #{workload.unit}s or so. " \
            "The result is for a process that young; set `warmup` to measure an older one."
          [Caveat.new(code: "warmup_unsettled", message:, workload: workload.name)]
        end
      end
    end
  end
end
