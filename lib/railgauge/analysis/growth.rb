# frozen_string_literal: true

module Railgauge
  module Analysis
    # How one variant's memory grows: whether it levels off or is linear, how fast, and where. docs/memory.md gives the rules.
    class Growth < Value
      defaults bytes: nil, low: nil, high: nil, place: nil, parts: nil, live_slots: nil, pools: nil
      PER_ACTIONS = 1000 #: Integer

      attr_reader :workload #: String
      attr_reader :variant #: String
      # "levels_off", "linear" or "unknown".
      attr_reader :shape #: String
      # What `bytes` is for each of: "1000 actions" or, for a command, "second".
      attr_reader :per #: String
      # The slope of PSS over the second half of a trial, and its interval over rounds.
      attr_reader :bytes #: Float?
      attr_reader :low #: Float?
      attr_reader :high #: Float?
      # The largest of `parts`, if there is growth to speak of.
      attr_reader :place #: String?
      # The bytes of growth that lie in "live_objects", "sparse_pages" and "malloc": for each `per` if it is linear, or else over a whole trial.
      attr_reader :parts #: Hash[String, Float]?
      # How many more objects survive a full collection, for each `per`.
      attr_reader :live_slots #: Float?
      # After a trial's last full collection: `slot_bytes`, `slots` and `live_slots` of each size pool.
      attr_reader :pools #: Array[Hash[Symbol, Float | Integer]]?

      #: (Run) -> Array[Growth]
      def self.all(run)
        run.experiment.workloads.select { |workload| workload.mode == "memory" && !run.plan.imported_from }.flat_map do |workload|
          run.experiment.variants.filter_map do |variant|
            curves = run.home_rounds_of(workload.name).filter_map { |round| round.trial(variant.name) }.map { |trial| MemoryCurve.new(trial) }
            of(GrowthRule.new(curves, level: run.plan.level), workload, variant.name) if curves.any?
          end
        end
      end

      #: (GrowthRule, Workload, String) -> Growth
      def self.of(rule, workload, variant)
        scale = workload.command ? 1 : PER_ACTIONS
        shape = rule.shape
        bytes, low, high = rule.slope&.map { |value| value * scale }
        parts = (shape == "linear") ? rule.parts_of_slope&.transform_values { |value| value * scale } : rule.parts_of_total
        place = parts&.max_by(&:last)&.first if shape == "linear" || (shape == "levels_off" && parts && parts.values.sum > GrowthRule::LEAST_BYTES)
        new(
          workload: workload.name, variant:, shape:, per: workload.command ? "second" : "#{PER_ACTIONS} actions", bytes:, low:, high:, parts:, place:,
          live_slots: rule.kept_slots&.then { |value| value * scale }, pools: rule.pools
        )
      end
      private_class_method :of
    end
  end
end
