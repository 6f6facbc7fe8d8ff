# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats of a run: those that its pilots stored, and those that follow from its rounds.
    class RunCaveats
      # Shares of a variant's timed seconds. Puma alone spends about 2% after its reply.
      DEFERRED_SHARE = 0.1 #: Float
      INTRUDING_SHARE = 0.01 #: Float
      MOST_LOOP_SHARE = 0.5 #: Float
      # Less than this for each action is Puma's own, however quick the app.
      LEAST_SECONDS = 0.0002 #: Float

      # @rbs @run: Run
      # @rbs @workload: String
      # @rbs @rounds: Array[Round]

      #: (Run) -> Array[Caveat]
      def self.of(run)
        damaged = run.damaged.map { |file| Caveat.new(code: "damaged_file", message: "#{file} is damaged, and was left out. Delete it, and resuming measures it again.") }
        run.plan.caveats + damaged + HostCaveats.new(run).all + run.experiment.workloads.flat_map { |workload| new(run, workload.name).all + LoadCaveats.new(run, workload).all }
      end

      #: (Run, String) -> void
      def initialize(run, workload)
        @run = run
        @workload = workload
        @rounds = run.rounds_of(workload)
      end

      #: () -> Array[Caveat]
      def all
        of_variants = variants.flat_map { |variant| [deferred(variant), intruding(variant), loop_dominates(variant), idle_jit(variant)] }
        of_candidates = @run.experiment.candidates.map(&:name).flat_map { |variant| [drift(variant), lone_major_gc(variant)] }
        (pilot&.caveats || []) + [failed, voided, *of_variants, no_major_gc, *of_candidates].compact
      end

      private

      #: () -> Pilot?
      def pilot = @run.pilot_of(@workload)

      #: () -> Array[String]
      def variants = @run.experiment.variants.map(&:name)

      #: (String) -> Array[Trial]
      def trials(variant) = @rounds.filter_map { |round| round.trial(variant) }

      #: (String, String, ?String?) -> Caveat
      def caveat(code, message, variant = nil) = Caveat.new(code:, message:, workload: @workload, variant:)

      #: () -> Caveat?
      def failed = @run.failure_of(@workload)&.then { |failure| caveat("workload_failed", "#{@workload} was given up: #{failure.cause}") }

      #: (String) -> Caveat?
      def loop_dominates(variant)
        looping, gross = %w[loop_seconds load_seconds].map { |name| trials(variant).sum(0.0) { |trial| trial.diagnostics.fetch(name, 0.0) } }
        return unless looping.to_f > gross.to_f * MOST_LOOP_SHARE

        caveat("loop_dominates", "Under #{variant}, the loop around an iteration of #{@workload} costs more than the iteration. That cost is taken off, " \
          "but what is left is rough. Do more work in each iteration.", variant)
      end

      #: (String) -> Caveat?
      def idle_jit(variant)
        return unless trials(variant).any? { |trial| trial.counters.values_at("jit.compiled_libraries", "jit.compiled_iseq_count").compact.first&.zero? }

        caveat("jit_idle", "The JIT of #{variant} was on, but compiled nothing in some trials of #{@workload}. Raise `warmup`.", variant)
      end

      #: () -> Caveat?
      def voided
        voids = @run.voids_of(@workload)
        return if voids.empty?

        count = voids.one? ? "1 round of #{@workload} was" : "#{voids.size} rounds of #{@workload} were"
        caveat("voided_rounds", "#{count} thrown away because the work was wrong. The last cause: #{voids.fetch(-1).cause}")
      end

      #: (String, String, Float) -> Integer?
      def percent_over(variant, diagnostic, limit)
        own = trials(variant)
        extra = own.sum(0.0) { |trial| trial.diagnostics.fetch(diagnostic, 0.0) }
        seconds = own.sum(0.0) { |trial| trial.diagnostics["load_seconds"] || trial.durations.sum(0.0) }
        (100 * extra / seconds).round if seconds.positive? && extra > seconds * limit && extra > own.sum { |trial| trial.durations.size } * LEAST_SECONDS
      end

      #: (String) -> Caveat?
      def deferred(variant)
        percent = percent_over(variant, "deferred_seconds", DEFERRED_SHARE) or return
        caveat("deferred_work", "#{variant} works on after its replies on #{@workload}, for another #{percent}% of its time. " \
          "That counts in its CPU time, not in its time per action.", variant)
      end

      #: (String) -> Caveat?
      def intruding(variant)
        return if pilot&.schedule == "isolated" || variants.one?

        percent = percent_over(variant, "intruding_seconds", INTRUDING_SHARE) or return
        caveat("intruding_work", "#{variant} used CPU worth #{percent}% of its time on #{@workload} during the turns of other variants, " \
          "which makes them look slower. `schedule: isolated` avoids that.", variant)
      end

      #: () -> Caveat?
      def no_major_gc
        settings = (pilot&.setups || {}).transform_values { |setup| setup["gc"] || {} }
        return if settings.values.uniq.size < 2

        lacking = variants.select { |variant| trials(variant).any? { |trial| trial.diagnostics["major_collections"]&.zero? } }
        return if lacking.empty?

        caveat("no_major_gc", "GC settings differ, but trials of #{lacking.join(" and ")} on #{@workload} ended without a major GC, " \
          "so a cost that was only put off would go unseen. Raise `actions`.")
      end

      #: (String) -> Caveat?
      def lone_major_gc(variant)
        counts = [@run.experiment.baseline_of(variant), variant].map { |name| trials(name).sum(0.0) { |trial| trial.diagnostics.fetch("major_collections", 0.0) } / @rounds.size }
        return unless counts.all? { |count| count < 2 } && (counts.fetch(0) - counts.fetch(1)).abs >= 0.5

        found = Comparisons.new(@run, @workload).all.select { |each| each.variant == variant }.to_h { |each| [each.metric, each] }
        time, gc = found.values_at("time", "gc_time")
        return unless time&.changed? && gc && gc.difference / time.difference > 0.5

        caveat("lone_major_gc", "Most of the difference of #{variant} on #{@workload} is a single major GC, which falls within the timed actions " \
          "on one side only. Its cost in the long run may be smaller. Raise `actions`.", variant)
      end

      #: (String) -> Caveat?
      def drift(variant)
        change = Drift.new(@rounds, @run.experiment, variant).change or return
        caveat("ratio_drifts", "On #{@workload}, #{variant} is #{format("%.1f", change.abs * 100)}% #{change.positive? ? "slower" : "faster"} against " \
          "the baseline in the second half of a trial than in the first, so the result depends on how long they have run. Raise `warmup`.", variant)
      end
    end
  end
end
