# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # Restates the differences in work, which are stored against the planned baselines, against those of a review.
      class RebasedWork
        OPPOSITE_SIGNS = {"-" => "+", "+" => "-"}.freeze #: Hash[String, String]

        # @rbs @run: Run
        # @rbs @experiment: Experiment

        # `experiment` is the run's own with other baselines.
        #: (Run, Experiment) -> void
        def initialize(run, experiment)
          @run = run
          @experiment = experiment
        end

        # Its pilots hold all the differences.
        #: () -> Run
        def run
          pilots = @run.pilots.map { |pilot| restated(pilot) }
          @run.with(pilots:, rounds: @run.rounds.map { |round| round.with(differences: []) })
        end

        private

        # Variants of two groups of a matrix were never held against each other.
        #: (Pilot) -> Pilot
        def restated(pilot)
          stored = @run.differences_of(pilot.workload).to_a
          comparable, apart = @experiment.candidates.map(&:name).partition { |variant| share_a_baseline?(variant) }
          differences = comparable.flat_map { |variant| differences_of(variant, stored) }
          pilot.with(differences:, work_checked: pilot.work_checked && (apart.empty? || differences.any?))
        end

        #: (String) -> bool
        def share_a_baseline?(variant)
          planned = @run.experiment
          planned.baseline_of(variant) == planned.baseline_of(@experiment.baseline_of(variant))
        end

        # What both sides changed alike is no difference between them.
        #: (String, Array[Difference]) -> Array[Difference]
        def differences_of(variant, stored)
          baseline = @experiment.baseline_of(variant)
          of_pair = stored.select { |difference| [baseline, variant].include?(difference.variant) }
          of_pair.group_by { |difference| [difference.action, difference.kind] }.values.filter_map do |sides|
            next if sides.size == 2 && sides.uniq(&:sample).one?

            sides.fetch(0).with(variant:, sample: sample(lines_of(baseline, sides), lines_of(variant, sides)))
          end
        end

        #: (String, Array[Difference]) -> Array[String]
        def lines_of(variant, sides)
          sides.select { |difference| difference.variant == variant }.flat_map { |own| own.sample.lines(chomp: true) }
        end

        #: (Array[String], Array[String]) -> String
        def sample(of_baseline, of_variant)
          undone = (of_baseline - of_variant).map { |line| line.sub(/\A[-+]/, OPPOSITE_SIGNS) }
          added, others = (undone + (of_variant - of_baseline)).partition { |line| line.start_with?("+") }
          (others + added).join("\n")
        end
      end
    end
  end
end
