# frozen_string_literal: true

module Railgauge
  module Work
    # Compares the runs of one variant with those of its baseline, which all played the same steps.
    class Inquiry
      # For each action. Taking a page apart costs more than serving it.
      MOST_SAMPLES = 40 #: Integer
      # Of the steps that raised the suspicion. More would tilt the evidence against the variant.
      MOST_LEADS = 3 #: Integer
      # These may be done a little later, in another action's turn.
      DEFERRABLE = %w[writes jobs mail outside].freeze #: Array[String]

      attr_reader :baseline #: String
      attr_reader :variant #: String
      attr_reader :baseline_runs #: Array[Transcript]
      attr_reader :variant_runs #: Array[Transcript]
      # As they stood at the last review.
      attr_reader :suspicions #: Array[Suspicion]

      # @rbs @reader: Reader
      # @rbs @noise: Hash[String, Noise::Model]
      # @rbs @leads: Array[Integer]
      # @rbs @actions: Array[String]? -- those still in doubt

      # @rbs baseline: String
      # @rbs variant: String
      # @rbs transcripts: Hash[String, Transcript] -- the first run of each
      # @rbs masks: Masks
      # @rbs noise: Hash[String, Noise::Model] -- the baseline's, by action. What is learned is added to it.
      # @rbs leads: Array[Integer] -- the steps in doubt, if only their actions are to be compared
      # @rbs return: void
      def initialize(baseline, variant, transcripts, masks:, noise:, leads: [])
        @baseline = baseline
        @variant = variant
        @baseline_runs = [transcripts.fetch(baseline)]
        @variant_runs = [transcripts.fetch(variant)]
        @reader = Reader.new(masks, baseline: transcripts.fetch(baseline), variant: transcripts.fetch(variant))
        @noise = noise
        @leads = leads
        @actions = leads.map { |index| action_at(index) }.uniq if leads.any?
        @suspicions = []
      end

      # Weighs all runs so far.
      #: () -> void
      def review
        found = steps_by_action.flat_map { |action, indexes| suspicions_of(action, samples_among(indexes)) }
        only_late = (found.map(&:kind).uniq & DEFERRABLE).select { |kind| same_in_all?(kind) }
        @suspicions = found.reject { |suspicion| only_late.include?(suspicion.kind) }
        @actions = suspicions.map(&:action).uniq
      end

      # Whether another run could change what is reported.
      #: () -> bool
      def open? = by_finding(suspicions).any? { |group| group.none? { |suspicion| suspicion.sure?(final: false) } }

      #: (String) -> Array[Difference]
      def differences(workload)
        by_finding(suspicions.select { |suspicion| suspicion.sure?(final: true) }).map do |group|
          first = group.fetch(0)
          step = group.map(&:step).min.to_i
          deviations = group.to_h { |suspicion| [suspicion.place, suspicion.runs.fetch(0)[step]] }.compact
          sample = Sample.new(deviations).to_s
          Difference.new(workload:, variant:, action: first.action, kind: first.kind, sample:)
        end
      end

      private

      #: (Array[Suspicion]) -> Array[Array[Suspicion]]
      def by_finding(some) = some.group_by { |suspicion| [suspicion.action, suspicion.kind] }.values

      #: (Integer) -> String
      def action_at(index) = baseline_runs.fetch(0).deeds.fetch(index).action

      #: (Integer) -> Array[Deed]
      def deeds_at(index) = (baseline_runs + variant_runs).map { |run| run.deeds.fetch(index) }

      #: () -> Hash[String, Array[Integer]]
      def steps_by_action
        all = baseline_runs.fetch(0).deeds.each_index.group_by { |index| action_at(index) }
        actions = @actions
        actions ? all.slice(*actions) : all
      end

      # Those whose runs differ most in size, whichever run is the odd one.
      #: (Array[Integer]) -> Array[Integer]
      def samples_among(indexes)
        unlike = indexes.reject do |index|
          deeds = deeds_at(index)
          deeds.drop(1).all? { |deed| @reader.plainly_alike?(deeds.fetch(0), deed) }
        end
        widest = unlike.min_by(MOST_SAMPLES) { |index| [-Screening.gap(deeds_at(index)), Screening.scattered(index)] }
        widest | (@leads & indexes).first(MOST_LEADS)
      end

      #: (String, Array[Integer]) -> Array[Suspicion]
      def suspicions_of(action, indexes)
        noise = @noise[action] ||= Noise::Model.new
        count = baseline_runs.size
        layouts = indexes.to_h { |index| [index, @reader.layouts(deeds_at(index))] }
        layouts.each { |index, all| noise.learn(all.first(count), sample: index) }

        runs = variant_runs.each_index.map do |run|
          layouts.transform_values { |all| noise.deviations(all.first(count), all.fetch(count + run)) }
        end
        first, *others = runs.map { |run| run.values.flat_map(&:keys) }
        first.to_a.uniq.intersection(*others).map do |place|
          at_place = runs.map { |run| run.transform_values { |deviations| deviations[place] }.compact }
          Suspicion.new(action:, place:, runs: at_place, rarities: noise.rarities(place))
        end
      end

      #: (String) -> bool
      def same_in_all?(kind) = @reader.tally(baseline_runs.fetch(0), kind) == @reader.tally(variant_runs.fetch(0), kind)
    end
  end
end
