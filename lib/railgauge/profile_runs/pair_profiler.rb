# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Profiles a baseline and a variant in lockstep, round after round, so that drift cancels.
    class PairProfiler
      # @rbs @experiment: Experiment
      # @rbs @workload: Workload
      # @rbs @variants: Array[Variant]
      # @rbs @notify: notify

      #: (Experiment, Workload, Array[Variant], notify: notify) -> void
      def initialize(experiment, workload, variants, notify:)
        @experiment = experiment
        @workload = workload
        @variants = variants
        @notify = notify
      end

      #: (rounds: Integer, exact: bool) -> Profiles::Explanation
      def call(rounds:, exact:)
        options = Options.new(exact:, boot: @workload.mode == "startup")
        ProfiledPair.open(@experiment, @workload, @variants, options:, notify: @notify) do |studio|
          Profiles::Explanation.new((1..rounds).map { |round| pair(studio, round, options).tap { @notify.call("Profiled round #{round} of #{rounds}") } })
        end
      end

      private

      #: (ProfiledPair, Integer, Options) -> [Profiles::Profile, Profiles::Profile]
      def pair(studio, round, options)
        trials = %w[time memory].to_h { |kind| [kind, studio.record([kind, kind], round:)] }.compact
        profiles = studio.slots.each_with_index.map do |slot, index|
          profile = Reading.new(slot, trials.transform_values { |both| both.fetch(index) }, count: studio.count, options:).profile
          profile.with(caveats: studio.caveats + profile.caveats + samplers(studio))
        end
        [profiles.fetch(0), profiles.fetch(1)]
      end

      #: (ProfiledPair) -> Array[Caveat]
      def samplers(studio)
        return [] if studio.slots.map { |slot| slot.launch.ruby.older_than?("3.3") }.uniq.size == 1

        [Caveat.new(code: "samplers_differ", message: "One Ruby was sampled by stackprof and the other by Vernier, which place short calls a little differently.")]
      end
    end
  end
end
