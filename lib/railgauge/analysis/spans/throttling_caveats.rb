# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # The caveats of a workload whose timed spans the kernel stopped for the container's CPU quota. A stop falls on
      # whatever runs once the quota is spent, so it need not belong to the variant that met it.
      class ThrottlingCaveats
        CODE = "cpu_throttled" #: String
        # Of the timed span. Less is not worth a word.
        LEAST_SHARE = 0.002 #: Float
        # A stopped program uses no CPU.
        UNTOUCHED_METRICS = %w[cpu_time].freeze #: Array[String]
        ADVICE = "Give the container a quota of whole CPUs or a cpuset, and run nothing else in it, " \
          "such as its database." #: String

        # @rbs @run: Run
        # @rbs @workload: Workload
        # @rbs @primary: Array[Comparison]
        # @rbs @shares: Hash[String, Float] -- by variant, the mean over its trials
        # @rbs @job_shares: Hash[String, Float]

        #: (Run, Workload, primary: Array[Comparison]) -> void
        def initialize(run, workload, primary:)
          @run = run
          @workload = workload
          @primary = primary
          trials = run.rounds_of(workload.name).flat_map(&:trials)
          @shares = means_of(trials, Trial::THROTTLED_SHARE)
          @job_shares = means_of(trials, Trial::JOB_THROTTLED_SHARE)
        end

        #: () -> Array[Caveat]
        def all
          largest = @shares.merge(@job_shares) { |_variant, share, job_share| [share, job_share].max.to_f }
          return [] if largest.values.all? { |share| share < LEAST_SHARE }

          doubted = @primary.select { |comparison| explains?(comparison) }
          return [caveat_of(largest)] if doubted.empty?

          doubted.uniq(&:variant).map do |comparison|
            shares = shares_of(comparison)
            clause = "the container's CPU quota stopped it for up to #{percent(shares.values.max.to_f)} of the time"
            caveat_of(shares).with(variant: comparison.variant, undermines: true, clause:)
          end
        end

        private

        #: (Array[Trial], String) -> Hash[String, Float]
        def means_of(trials, diagnostic)
          trials.group_by(&:variant).transform_values do |own|
            own.sum(0.0) { |trial| trial.diagnostics.fetch(diagnostic, 0.0) } / own.size
          end
        end

        # Of its two sides, in the turns that its metric is timed in.
        #: (Comparison) -> Hash[String, Float]
        def shares_of(comparison)
          shares = (comparison.metric == "job_time") ? @job_shares : @shares
          shares.slice(comparison.baseline, comparison.variant)
        end

        # Whether the verdict would be another without the stops of one side or of the other. A few stops can make any
        # tail.
        #: (Comparison) -> bool
        def explains?(comparison)
          stake = Stake.of(@run.experiment, [comparison])
          baseline_share = shares_of(comparison).fetch(comparison.baseline, 0.0)
          variant_share = shares_of(comparison).fetch(comparison.variant, 0.0)
          return false if stake.nil? || UNTOUCHED_METRICS.include?(comparison.metric)
          return false if baseline_share < LEAST_SHARE && variant_share < LEAST_SHARE

          ends = [stake.ratio * (1 - variant_share), stake.ratio / (1 - baseline_share)]
          stake.tail || ends.any? { |ratio| stake.overturned_at?(ratio) }
        end

        #: (Hash[String, Float]) -> Caveat
        def caveat_of(shares)
          variant, share = shares.max_by { |_, own_share| own_share }
          message = "The kernel stopped #{@workload.name} for the container's CPU quota, under #{variant} for up to " \
            "#{percent(share.to_f)} of the timed span. #{ADVICE}"
          Caveat.new(code: CODE, message:, workload: @workload.name)
        end

        #: (Float) -> String
        def percent(share) = format((share < 0.1) ? "%.1f%%" : "%.0f%%", share * 100)
      end
    end
  end
end
