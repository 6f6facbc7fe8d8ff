# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # The caveats of a workload whose trials gave a JIT too few calls, or the clock too little work.
      class HarnessCaveats < CaveatSource
        MOST_LOOP_SHARE = 0.5 #: Float
        # The share of its cost by which the loop around a block can differ from the empty one that is taken off.
        LOOP_ERROR = 0.2 #: Float

        #: () -> Array[Caveat]
        def all = @experiment.variants.flat_map { |variant| loop_dominates(variant.name) + jit_idle(variant.name) }

        private

        #: (String) -> Array[Caveat]
        def loop_dominates(variant)
          loop_seconds = total_of(variant, "loop_seconds")
          return [] unless loop_seconds > total_of(variant, "load_seconds") * MOST_LOOP_SHARE

          message = "Under #{variant}, the loop around an iteration of #{@workload.name} costs more than the " \
            "iteration. That cost is taken off, but what is left is rough. Do more work in each iteration."
          clause = "the difference is too small to tell from the cost of the loop around it"
          caveats("loop_dominates", message, variant, clause:) do |candidate, stake|
            difference = own_seconds(candidate) - own_seconds(baseline_of(candidate))
            stake.changed? && difference.abs < loop_seconds * LOOP_ERROR
          end
        end

        #: (String) -> Float
        def own_seconds(variant) = total_of(variant, "load_seconds") - total_of(variant, "loop_seconds")

        # A JIT that got to work could only speed its own side up, and it is not in question where both sides have it.
        #: (String) -> Array[Caveat]
        def jit_idle(variant)
          return [] unless trials_of(variant).any? { |trial| compiled_nothing?(trial) }

          message = "The JIT of #{variant} was on, but compiled nothing in some trials of #{@workload.name}. " \
            "Raise `warmup`."
          clause = "the JIT of #{variant} had compiled nothing"
          caveats("jit_idle", message, variant, clause:) do |candidate, stake|
            ahead_already = (candidate == variant) ? stake.gain? : stake.loss?
            !ahead_already && jit_of(candidate) != jit_of(baseline_of(candidate))
          end
        end

        # MJIT's work is counted in libraries, and that of the other JITs in instruction sequences.
        #: (Trial) -> bool
        def compiled_nothing?(trial)
          compiled = trial.counters["jit.compiled_libraries"] || trial.counters["jit.compiled_iseq_count"]
          compiled ? compiled.zero? : false
        end

        #: (String) -> String?
        def jit_of(variant) = @pilot&.setup_of(variant)&.jit

        # A variant's doubt undermines those of its comparisons for which the block is true, and is else only listed.
        #: (String, String, String, clause: String) { (String, Stake) -> bool } -> Array[Caveat]
        def caveats(code, message, variant, clause:)
          listed = Caveat.new(code:, message:, workload: @workload.name, variant:)
          concerned = @stakes.select { |candidate, _| candidate == variant || baseline_of(candidate) == variant }
          undermined = concerned.select { |candidate, stake| yield candidate, stake }.keys
          return [listed] if undermined.empty?

          undermined.map { |candidate| listed.with(variant: candidate, undermines: true, clause:) }
        end

        #: (String) -> String
        def baseline_of(variant) = @experiment.baseline_of(variant)

        #: (String) -> Array[Trial]
        def trials_of(variant) = @rounds.filter_map { |round| round.trial(variant) }

        #: (String, String) -> Float
        def total_of(variant, name) = trials_of(variant).sum(0.0) { |trial| trial.diagnostics.fetch(name, 0.0) }
      end
    end
  end
end
