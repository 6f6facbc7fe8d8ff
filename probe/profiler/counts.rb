# frozen_string_literal: true

module RailgaugeProbe
  # Counts with a C extension, between two of the controller's questions. No timed span follows in that process.
  module Counts
    # Each has `start`, and a `stop` that gives its totals, or none if it has missed some.
    module Bytes
      def self.start
        require_relative "allocations"
        Allocations.start(exact: false, retained: false, over_boot: false)
      end

      def self.stop
        report = Allocations.stop
        return {} unless report["mallocs"]

        objects, slot_bytes, malloc_bytes = report["totals"]
        counted = report["counted_objects"]
        ((objects - counted).abs > counted / 100 + 10) ? {} : {"bytes" => slot_bytes + malloc_bytes}
      end
    end

    module Pauses
      def self.start
        RailgaugePauses.start
        @collections = GC.count
      end

      # The hook does not see the collections of other Ractors.
      def self.stop
        collections = GC.count - @collections
        seen, minor, major = RailgaugePauses.stop
        (seen < collections) ? {} : totals_of("minor", minor).merge(totals_of("major", major))
      end

      def self.totals_of(kind, figures)
        count, seconds, longest = figures
        {"#{kind}_count" => count, "#{kind}_seconds" => seconds, "#{kind}_longest" => longest}
      end
    end

    COUNTERS = {"bytes" => Bytes, "pauses" => Pauses}.freeze

    def self.start
      require RailgaugeProbe.setting("counter_extension")
      @counter = COUNTERS.fetch(RailgaugeProbe.setting("counter"))
      @counter.start
      {}
    end

    def self.stop
      {"totals" => @counter.stop}
    end
  end
end
