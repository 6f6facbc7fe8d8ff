# frozen_string_literal: true

module Railgauge
  module Audit
    # Profiles a workload and watches its queries, at two sizes of its data if it has `rows`.
    class Examination
      WATCHED_ACTIONS = 60..300 #: Range[Integer]
      # For each action of a scenario, on average.
      PLAYS = 4 #: Integer
      # Of an action's time. What costs less is listed only if it grows.
      LEAST_SHARE = 0.005 #: Float

      # @rbs @experiment: Experiment
      # @rbs @workload: Workload
      # @rbs @options: ProfileRuns::Options
      # @rbs @notify: notify
      # @rbs @action_names: Hash[String, String]?

      # The experiment has one workload and one variant.
      #: (Experiment, notify: notify) -> void
      def initialize(experiment, notify:)
        @experiment = experiment
        @workload = experiment.workloads.fetch(0)
        @options = ProfileRuns::Options.new
        @notify = notify
      end

      #: () -> Diagnosis
      def call
        ProfileRuns::ProfiledPair.open(@experiment, @workload, variants, options: @options, notify: @notify) do |pair|
          sizes = evidence_in(pair, profile_in(pair))
          growth = Growth.new(sizes.fetch(0), sizes.fetch(1)) if sizes.size > 1
          diagnosis_of(sizes.fetch(-1), growth, digest: pair.digest)
        end
      end

      private

      # The smaller comes first, since all draw their records from the first.
      #: () -> Array[Variant]
      def variants
        variant = @experiment.baseline
        @workload.grows? ? [variant.with(name: "#{variant.name} (without rows)", grows: false), variant] : [variant]
      end

      #: (ProfileRuns::ProfiledPair) -> Profiles::Profile
      def profile_in(pair)
        outputs = Profiles::Recorders::MAIN.to_h do |recorder|
          @notify.call("Profiling #{Profiles::Recorders::SUBJECTS.fetch(recorder)}")
          [recorder, pair.record([recorder], round: 1, used_slots: pair.slots.last(1)).to_a.flatten]
        end
        slot = pair.slots.fetch(-1)
        profile = ProfileRuns::ProfileBuilder.new(slot, outputs, count: pair.count, options: @options).build
        profile.with(caveats: pair.caveats + profile.caveats, fencing: pair.fencing([@experiment.baseline]))
      end

      #: (ProfileRuns::ProfiledPair, Profiles::Profile) -> Array[Evidence]
      def evidence_in(pair, profile)
        @notify.call("Watching queries and partials")
        actions = [pair.count, action_names.size * PLAYS].max.to_i.clamp(WATCHED_ACTIONS)
        by_slot = pair.record(pair.slots.map { Profiles::Recorders::AUDIT }, round: 1, count: actions).to_a
        pair.slots.zip(by_slot).map do |slot, outputs|
          root = File.realpath(slot.root)
          notes = Profiles::Recorded::Note.of(outputs.to_a, root:)
          survey = outputs.to_a.filter_map(&:survey).inject(Profiles::Surveyed::Survey.new, :+)
          Evidence.new(profile:, survey:, notes:, actions:, action_names:, sources: Sources.new(root))
        end
      end

      #: (Evidence, Growth?, digest: String) -> Diagnosis
      def diagnosis_of(evidence, growth, digest:)
        leads = Leads.of(evidence)
        growing = growth&.actions
        leads = growth.marked(leads) + growing.to_a.map(&:lead) if growth
        notable = leads.select { |lead| lead.grows || lead.seconds >= evidence.action_seconds * LEAST_SHARE }
        Diagnosis.new(
          profile: evidence.profile, leads: notable.sort_by(&:rank), growth: growing, actions: action_names.values,
          writers: writers_in(evidence.survey), sources: evidence.sources, digest:
        )
      end

      #: (Profiles::Surveyed::Survey) -> Hash[String, Array[String]]
      def writers_in(survey)
        by_table = survey.queries.select(&:written_table).group_by { |query| query.written_table.to_s }
        by_table.transform_values { |queries| queries.filter_map { |query| action_names[query.label.to_s] }.uniq }
      end

      # By label.
      #: () -> Hash[String, String]
      def action_names
        return {} unless @workload.kind_traits.serves_http

        @action_names ||= Traffic::Scenario.for(@workload).actions.to_h { |name, action| [action.label.to_s, name] }
      end
    end
  end
end
