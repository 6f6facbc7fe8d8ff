# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # How one variant's memory grows: whether it levels off or is linear, how fast, and where.
      # docs/leak.md gives the rules.
      class Growth < Value
        PER_ACTIONS = 1000 #: Integer
        # A trial that added less has no place worth naming.
        LEAST_BYTES = 1024.0 * 1024 #: Float
        LEAST_HELD_SHARE = 0.2 #: Float

        defaults bytes: nil, low: nil, high: nil, place: nil, parts: nil, live_slots: nil, pools: nil
        defaults doubt: nil, actions: nil, holder: nil

        attr_reader :workload #: String
        attr_reader :variant #: String
        # "levels_off", "linear" or "unknown".
        attr_reader :shape #: String
        # Why it is unknown: "short", "slight", "slowing", "malloc" or "garbage".
        attr_reader :doubt #: String?
        # What `bytes` is for each of: "1000 actions" or, for a command, "second".
        attr_reader :per #: String
        # What is kept or, of a command, the slope of PSS over its second half; and the interval over rounds.
        attr_reader :bytes #: Float?
        attr_reader :low #: Float?
        attr_reader :high #: Float?
        # How many actions every trial had played by the end of its leak check.
        attr_reader :actions #: Integer?
        # The largest of `parts`, if there is growth to speak of.
        attr_reader :place #: String?
        # The bytes of growth that lie in "live_objects", "sparse_pages" and "malloc".
        # They are for each `per` if it is linear, or else over a whole trial.
        attr_reader :parts #: Hash[String, Float]?
        # How many more objects survive a full collection, for each `per`.
        attr_reader :live_slots #: Float?
        # The path to what keeps most of it, if it is linear.
        attr_reader :holder #: String?
        # After a trial's last full collection: `slot_bytes`, `slots` and `live_slots` of each size pool.
        attr_reader :pools #: Array[Hash[Symbol, Float | Integer]]?

        #: (Run) -> Array[Growth]
        def self.all(run)
          return [] if run.plan.imported_from

          sampled = run.experiment.workloads.select { |workload| workload.mode_traits.samples_memory }
          sampled.flat_map do |workload|
            rounds = run.home_rounds_of(workload.name)
            run.experiment.variants.filter_map do |variant|
              trials = rounds.filter_map { |round| round.trial(variant.name) }
              next if trials.empty?

              of(Trend.new(trials, level: run.plan.level), workload, variant.name).with_holder_among(trials)
            end
          end
        end

        #: (Trend, Workload, String) -> Growth
        def self.of(trend, workload, variant)
          over_seconds = workload.kind_traits.runs_to_exit
          per = over_seconds ? "second" : "#{PER_ACTIONS} actions"
          scale = over_seconds ? 1 : PER_ACTIONS
          rule = trend.checked? ? RetentionRule.new(trend) : CurveRule.new(trend)
          shape = rule.shape
          slope = trend.slope.times(scale) if trend.checked? || trend.enough_samples?
          parts = parts_of(trend, shape, scale)
          kept_slots = trend.checked_mean(&:objects)
          new(
            workload: workload.name, variant:, shape:, doubt: rule.doubt, per:,
            bytes: slope&.mean, low: slope&.low, high: slope&.high, actions: trend.retentions.map(&:actions).min&.round,
            place: place_of(parts, shape), parts:, live_slots: kept_slots && kept_slots * scale, pools: trend.pools
          )
        end

        #: (Trend, String, Integer) -> Hash[String, Float]?
        def self.parts_of(trend, shape, scale)
          return trend.parts_of_total unless shape == "linear"

          trend.parts_of_slope&.transform_values { |bytes| bytes * scale }
        end

        #: (Hash[String, Float]?, String) -> String?
        def self.place_of(parts, shape)
          return if parts.nil? || shape == "unknown"
          return if shape == "levels_off" && parts.values.sum(0.0) <= LEAST_BYTES

          parts.keys.max_by { |place| parts.fetch(place) }
        end

        private_class_method :of, :parts_of, :place_of

        # A small one beside a leak in C would only mislead.
        #: (Array[Trial]) -> Growth
        def with_holder_among(trials)
          largest = trials.flat_map(&:holders).max_by(&:bytes)
          return self unless largest && shape == "linear"

          (largest.bytes * PER_ACTIONS >= bytes.to_f * LEAST_HELD_SHARE) ? with(holder: largest.path) : self
        end
      end
    end
  end
end
