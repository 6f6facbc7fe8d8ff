# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of how full each size pool of Ruby's heap is, under each variant of a workload.
      class Pools
        # @rbs @workload: String
        # @rbs @growth: Array[Analysis::Memory::Growth]

        #: (Analysis::Findings, String) -> void
        def initialize(findings, workload)
          @workload = workload
          @growth = findings.growth.select { |growth| growth.workload == workload }
        end

        #: () -> Sheet?
        def sheet
          body = @growth.flat_map do |growth|
            growth.pools.to_a.filter_map { |pool| row(growth.variant, pool) }
          end
          Sheet.new(head: [@workload, "slot size", "slots", "in use"], body:) if body.any?
        end

        private

        #: (String, Hash[Symbol, Float | Integer]) -> Array[String]?
        def row(variant, pool)
          slots = pool.fetch(:slots).to_f
          return unless slots.positive?

          live_slots = pool[:live_slots]
          in_use = live_slots ? Numbers.quantity(live_slots.to_f / slots, "share") : ""
          [variant, "#{pool[:slot_bytes]} B", Numbers.digits(slots), in_use]
        end
      end
    end
  end
end
