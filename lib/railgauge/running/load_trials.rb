# frozen_string_literal: true

module Railgauge
  module Running
    # Adds the workload "NAME under load" to a plan, where the pilot of NAME shows that one action at a time may hide a
    # difference. The plan's level then pays for both. No round has a say in that, so it is no further look.
    class LoadTrials
      # @rbs @written: Experiment
      # @rbs @trial: UnderLoad
      # @rbs @journal: Store::Journal

      # The experiment is as it was written, with its secrets.
      #: (Experiment, Store::Journal) -> void
      def initialize(written, journal)
        @written = written
        @trial = UnderLoad.new(written)
        @journal = journal
      end

      # The written experiment, with the trials that the plan has by now.
      #: () -> Experiment
      def experiment
        names = run.plan.open_to_load & run.experiment.workloads.filter_map(&:load_of)
        @trial.added_to(@written, names)
      end

      # Adds those that the pilots call for, and yields a note on each. Shards must agree, so a shard adds only those
      # whose pilots it was given.
      #: (Share?) { (String) -> void } -> void
      def add(share)
        names = run.plan.open_to_load.select { |name| called_for?(name) }
        names = names.select { |name| piloted?(name, share) } if share&.shard
        return if names.empty?

        wider = @trial.added_to(run.experiment, names)
        level = Store::Planning.looks_for(wider, every_round: run.plan.every_round?).level
        @journal.amend_plan(run.plan.with(experiment: wider, level:))
        names.filter_map { |name| Analysis::Load::Need.of(run, name) }.each { |need| yield need.note }
      end

      private

      #: () -> Run
      def run = @journal.run

      #: (String, Share) -> bool
      def piloted?(name, share) = share.pilots.any? { |pilot| pilot.workload == @trial.name_of(name) }

      #: (String) -> bool
      def called_for?(name) = run.experiment.load_trial_of(name).nil? && !Analysis::Load::Need.of(run, name).nil?
    end
  end
end
