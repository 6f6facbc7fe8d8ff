# frozen_string_literal: true

module Railgauge
  module Audit
    module Kinds
      # Finds lines that make large strings, and what the GC takes in all.
      class Memory
        # Of all bytes, and then of all time.
        LEAST_BYTE_SHARE = 0.05 #: Float
        LEAST_GC_SHARE = 0.05 #: Float
        # For each action, and for each object.
        LEAST_BYTES = 100.0 * 1024 #: Float
        LEAST_SIZE = 2048.0 #: Float

        # @rbs @evidence: Evidence
        # @rbs @totals: Profiles::Costs::t

        #: (Evidence) -> void
        def initialize(evidence)
          @evidence = evidence
          @totals = evidence.profile.totals
        end

        #: () -> Array[Lead]
        def leads = [*large_strings, gc_headroom].compact

        private

        #: () -> Array[Lead]
        def large_strings
          least = [LEAST_BYTES, @totals.fetch(:bytes, 0.0) * LEAST_BYTE_SHARE].max.to_f
          @evidence.costs_by_nearest_line.filter_map do |(file, line), costs|
            bytes = costs.fetch(:bytes, 0.0)
            next if bytes < least || bytes < costs.fetch(:objects, 0.0) * LEAST_SIZE

            message = "Large strings or arrays are made or copied: #{Profiles::Units.text(:bytes, bytes)} for each " \
              "#{@evidence.profile.unit}. Append with `<<`, change them in place, or stream them."
            Lead.new(code: "large_strings", file:, line:, message:, seconds: Evidence.seconds_in(costs))
          end
        end

        #: () -> Lead?
        def gc_headroom
          seconds = @totals.fetch(:gc_s, 0.0)
          return if seconds < @evidence.action_seconds * LEAST_GC_SHARE

          message = "Fewer objects lessen the GC's time, and so may the settings that `railgauge tune` tries."
          Lead.new(code: "gc_headroom", message:, seconds:)
        end
      end
    end
  end
end
