# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Profiles a baseline and a variant in lockstep, round after round, so that drift cancels.
    class PairProfiler
      SAMPLERS_DIFFER = Caveat.new(
        code: "samplers_differ",
        message: "Only one Ruby's time was sampled by stackprof, which sees one thread and counts time in which " \
          "the system ran something else. Explain on a quiet machine."
      ) #: Caveat

      # @rbs @experiment: Experiment
      # @rbs @workload: Workload
      # @rbs @variants: Array[Variant]
      # @rbs @notify: notify

      # The baseline comes first.
      #: (Experiment, Workload, Array[Variant], notify: notify) -> void
      def initialize(experiment, workload, variants, notify:)
        @experiment = experiment
        @workload = workload
        @variants = variants
        @notify = notify
      end

      #: (rounds: Integer, exact: bool) -> Profiles::Explanation
      def call(rounds:, exact:)
        options = Options.new(exact:, boot: @workload.mode_traits.times_boot)
        ProfiledPair.open(@experiment, @workload, @variants, options:, notify: @notify) do |pair|
          native = NativeProfiler.new(pair)
          profiles_by_round = (1..rounds).map do |round|
            native.sample_round(round) unless options.boot
            profiles = profile_round(pair, round, options)
            @notify.call("Profiled round #{round} of #{rounds}")
            profiles
          end
          fencing = pair.fencing(@variants)
          fenced = profiles_by_round.map do |baseline, variant|
            [baseline, variant.with(fencing:)] #: [Profiles::Profile, Profiles::Profile]
          end
          Profiles::Explanation.new(fenced, native: native.changes, caveats: native.caveats)
        end
      end

      private

      #: (ProfiledPair, Integer, Options) -> [Profiles::Profile, Profiles::Profile]
      def profile_round(pair, round, options)
        trials = Profiles::Recorders::MAIN.to_h { |recorder| [recorder, pair.record([recorder, recorder], round:)] }
        profiles = pair.slots.each_with_index.map do |slot, index|
          outputs = trials.compact.transform_values { |by_slot| by_slot.fetch(index) }
          profile = ProfileBuilder.new(slot, outputs, count: pair.count, options:).build
          profile.with(caveats: pair.caveats + profile.caveats + sampler_caveats(trials[Profiles::Recorders::TIME]))
        end
        [profiles.fetch(0), profiles.fetch(1)]
      end

      #: (Array[RecordingRound::outputs]?) -> Array[Caveat]
      def sampler_caveats(by_slot)
        samplers = by_slot.to_a.flatten.select(&:started?).map(&:clocked)
        (samplers.uniq.size > 1) ? [SAMPLERS_DIFFER] : []
      end
    end
  end
end
