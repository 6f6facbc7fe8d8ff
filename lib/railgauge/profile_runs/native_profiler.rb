# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Samples the C functions of two different Rubies, in trials that have no other recorder.
    class NativeProfiler
      CODE = "no_c_functions" #: String

      # @rbs @pair: ProfiledPair
      # @rbs @rounds: Array[Array[Hash[String, Float]]] -- each has the seconds by name of both variants
      # @rbs @problem: String?

      #: (ProfiledPair) -> void
      def initialize(pair)
        @pair = pair
        @rounds = []
        @problem = nil
      end

      #: (Integer) -> void
      def sample_round(round)
        return if @problem || !two_rubies?

        perf = System::Perf.new
        samples = @pair.sample(perf, round:)
        @rounds << samples.map { |own| Profiles::NativeChanges.by_name(own, actions: @pair.count) }
      rescue System::Perf::Unavailable => error
        @problem = error.message
      end

      # Nil if there are none to compare. Against a stripped build, every function would seem to be new.
      #: () -> Profiles::NativeChanges?
      def changes
        sampled unless sampled&.stripped&.any?
      end

      #: () -> Array[Caveat]
      def caveats
        problems = [*@problem, *stripped_names.map { |name| "the Ruby of #{name} is stripped of their names" }]
        problems.map { |problem| Caveat.new(code: CODE, message: "No C functions are named: #{problem}.") }
      end

      private

      #: () -> bool
      def two_rubies?
        rubies = @pair.slots.map { |slot| slot.launch.ruby }
        rubies.all?(&:cruby?) && rubies.uniq(&:fingerprint).size > 1
      end

      #: () -> Profiles::NativeChanges?
      def sampled
        return if @problem || @rounds.empty?

        baseline, variant = @rounds.transpose
        Profiles::NativeChanges.new(baseline:, variant:) if baseline && variant
      end

      #: () -> Array[String]
      def stripped_names
        stripped = sampled&.stripped.to_a
        @pair.slots.map(&:name).select.with_index { |_name, index| stripped[index] }
      end
    end
  end
end
