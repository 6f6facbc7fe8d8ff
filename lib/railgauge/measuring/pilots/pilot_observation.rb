# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # What a pilot saw of one variant.
      class PilotObservation < Value
        defaults boot_seconds: 0.0, quiet_seconds: 0.0, services: [], puma_problem: nil, demand: Trials::Demand.new
        defaults gc_rhythm: nil

        # A timed span should hold this many, or the luck of one would pass for a difference.
        WANTED_COLLECTIONS = 5 #: Integer

        attr_reader :variant #: String
        attr_reader :setup #: Setup
        # Mean seconds per action of each block.
        attr_reader :curve #: Array[Float]
        attr_reader :warmup #: Integer
        attr_reader :settled #: bool
        # Its share of the wall seconds before the first block.
        attr_reader :boot_seconds #: Float
        # Wall seconds of a turn once warm, waiting included.
        attr_reader :turn_seconds #: Float
        attr_reader :collections_per_action #: Float
        # Only where the variants differ in their GC.
        attr_reader :gc_rhythm #: GcRhythm?
        attr_reader :quiet_seconds #: Float
        attr_reader :never_idle #: bool
        attr_reader :demand #: Trials::Demand
        # What it uses outside its own processes and files, in words.
        attr_reader :services #: Array[String]
        # Why the app's config/puma.rb could not be read.
        attr_reader :puma_problem #: String?

        # How many actions hold enough collections. Infinite if it never collected.
        #: () -> Float
        def actions_to_collect = WANTED_COLLECTIONS / collections_per_action
      end
    end
  end
end
