# frozen_string_literal: true

require_relative "../wait"
require_relative "round_trips"

module RailgaugeProbe
  module Database
    # The workload's `database_latency`. This file is loaded only if it has one.
    module Latency
      SECONDS = RailgaugeProbe.setting("database_latency").to_f
      WAIT = Wait.new

      @used = false

      # When the reply arrives to what is sent now.
      def self.due(trips)
        @used = true
        Clock.now + SECONDS * trips
      end

      def self.wait_till(time)
        WAIT.till(time)
      end

      # The round trips of a boot prove nothing, unless it is the boot that is timed.
      def self.after_boot
        @used = false unless RailgaugeProbe.setting("mode") == "startup"
      end

      # Nil until it has delayed something.
      def self.proven_seconds
        SECONDS if @used
      end

      RoundTrips.latency = self
      Guards.install_loaded
    end
  end
end
