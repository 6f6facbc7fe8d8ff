# frozen_string_literal: true

module Railgauge
  module Workloads
    # What the pilot saw of one variant.
    class Sighting < Value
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
    end
  end
end
