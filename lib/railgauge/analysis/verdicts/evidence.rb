# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # Gathers, for each workload and variant, all that its overall verdict rests on.
      class Evidence
        # @rbs @run: Run
        # @rbs @primary: Hash[Array[String], Array[Comparison]] -- by workload and variant
        # @rbs @caveats: Hash[String?, Array[Caveat]] -- by workload

        #: (Run, comparisons: Array[Comparison], caveats: Array[Caveat]) -> void
        def initialize(run, comparisons:, caveats:)
          @run = run
          @primary = comparisons.select(&:primary).group_by { |comparison| [comparison.workload, comparison.variant] }
          @caveats = caveats.group_by(&:workload)
        end

        #: () -> Array[Overall]
        def verdicts
          candidates = experiment.candidates
          experiment.workloads.flat_map do |workload|
            guards = Guards.new(@run, workload.name)
            candidates.map { |variant| overall(workload, variant.name, guards) }
          end
        end

        private

        #: () -> Experiment
        def experiment = @run.experiment

        #: (Workload, String, Guards) -> Overall
        def overall(workload, variant, guards)
          baseline = experiment.baseline_of(variant)
          primary = @primary[[workload.name, variant]].to_a
          Overall.new(
            workload: workload.name, baseline:, variant:, primary:,
            unread: experiment.primary_of(workload.name) - primary.map(&:metric),
            guards: guards.readings_of(variant),
            differences: @run.differences_of(workload.name).to_a.select { |difference| difference.variant == variant },
            moves: guards.jobs_of(variant).moves,
            caveats: caveats_of(workload).select { |caveat| [nil, variant, baseline].include?(caveat.variant) }
          )
        end

        # Those of the whole run too, and of the workload whose mix this is.
        #: (Workload) -> Array[Caveat]
        def caveats_of(workload) = [nil, workload.name, workload.mix_of].uniq.flat_map { |name| @caveats[name].to_a }
      end
    end
  end
end
