# frozen_string_literal: true

module Railgauge
  module Running
    # Adds the workload "NAME under load" to a plan, where the pilot of NAME shows that one action at a time may hide a
    # difference. The plan's level then pays for both. No round has a say in that, so it is no further look.
    class LoadTrials
      SUFFIX = " under load" #: String
      METRIC = LoadChoice::MODE.primary #: String
      # It is a guard: it looks for what the load brings out, and need not settle small changes again.
      MARGIN = 0.2 #: Float

      # @rbs @written: Experiment
      # @rbs @journal: Store::Journal

      # The experiment is as it was written, with its secrets.
      #: (Experiment, Store::Journal) -> void
      def initialize(written, journal)
        @written = written
        @journal = journal
      end

      # The written experiment, with the trials that the plan has by now.
      #: () -> Experiment
      def experiment = with_trials(@written, run.experiment.workloads.filter_map(&:load_of) & run.plan.open_to_load)

      # Adds those that the pilots call for, and yields a note on each. Shards must agree, so a shard adds only those
      # whose pilots it was given.
      #: (Share?) { (String) -> void } -> void
      def add(share)
        names = run.plan.open_to_load.select { |name| called_for?(name) }
        names = names.select { |name| share.pilots.any? { |pilot| pilot.workload == trial_name(name) } } if share&.shard
        return if names.empty?

        wider = with_trials(run.experiment, names)
        level = Store::Planning.new(wider, {}, host: nil).plan.level
        @journal.amend_plan(run.plan.with(experiment: wider, level:))
        names.each { |name| yield "#{name} #{Analysis::Load::Need.of(run, name)&.fact}, so it is also tried under load" }
      end

      private

      #: () -> Run
      def run = @journal.run

      #: (String) -> bool
      def called_for?(name) = run.experiment.load_trial_of(name).nil? && !Analysis::Load::Need.of(run, name).nil?

      #: (Experiment, Array[String]) -> Experiment
      def with_trials(experiment, names)
        return experiment if names.empty?

        trials = names.filter_map { |name| experiment.workload(name) }.map { |workload| trial_of(workload) }
        experiment.with(workloads: experiment.workloads + trials, margins: margins_of(experiment))
      end

      # It keeps its users, since the scenario may have accounts for no more.
      #: (Workload) -> Workload
      def trial_of(workload)
        mix_of = workload.mix_of
        LoadChoice.concurrent(workload).with(
          name: trial_name(workload.name), load_of: workload.name, primary: [METRIC], mix_of: mix_of && mix_of + SUFFIX
        )
      end

      #: (String) -> String
      def trial_name(name) = Config::Name.free(name + SUFFIX, @written.workloads.map(&:name))

      # A margin holds for all workloads, so one that the user named or relies on stays.
      #: (Experiment) -> Hash[String, Float]
      def margins_of(experiment)
        return experiment.margins if @written.workloads.any? { |workload| workload.readable.include?(METRIC) }

        {METRIC => [MARGIN, experiment.margin].max.to_f}.merge(experiment.margins)
      end
    end
  end
end
