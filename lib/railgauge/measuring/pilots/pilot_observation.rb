# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # What a pilot saw of one variant.
      class PilotObservation < Value
        defaults boot_seconds: 0.0, quiet_seconds: 0.0, services: [], puma_problem: nil, demand: Trials::Demand.new
        defaults gc_rhythm: nil, collection_seconds: nil, enough_actions: nil, waits: false, seconds_by_age: {}

        # A timed span should hold this many, or the luck of one would pass for a difference.
        WANTED_COLLECTIONS = 5 #: Integer
        # Unless one collection is under this share of the span.
        NEGLIGIBLE_SHARE = 0.005 #: Float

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
        # The mean of all that it has had. Nil if that is not known.
        attr_reader :collection_seconds #: Float?
        # The timed actions after which a round reads its change well enough. Nil if that is not known.
        attr_reader :enough_actions #: Float?
        # By the count of actions at the end of each block, the seconds that it had spent on those.
        attr_reader :seconds_by_age #: Hash[Integer, Float]
        # Whether its actions mostly wait.
        attr_reader :waits #: bool
        # Only where the variants differ in their GC.
        attr_reader :gc_rhythm #: GcRhythm?
        attr_reader :quiet_seconds #: Float
        attr_reader :never_idle #: bool
        attr_reader :demand #: Trials::Demand
        # What it uses outside its own processes and files, in words.
        attr_reader :services #: Array[String]
        # Why the app's config/puma.rb could not be read.
        attr_reader :puma_problem #: String?

        # How many actions it takes until the luck of one collection cannot matter. Infinite if nothing tells.
        #: () -> Float
        def actions_to_collect
          to_dwarf_one = (collection_seconds || Float::INFINITY) / NEGLIGIBLE_SHARE / turn_seconds
          [WANTED_COLLECTIONS / collections_per_action, to_dwarf_one].min.to_f
        end

        # As many as take the time of its boot and warm-up.
        #: () -> Float
        def actions_in_start = boot_seconds / turn_seconds + warmup

        # The actions that it has played.
        #: () -> Integer
        def age = seconds_by_age.keys.max.to_i

        # What it spent on the blocks that hold its first actions.
        #: (Integer) -> Float
        def seconds_until(actions) = seconds_by_age.fetch(seconds_by_age.keys.find { |at| at >= actions } || age, 0.0)
      end
    end
  end
end
