# frozen_string_literal: true

module Railgauge
  module Running
    # Measures what a plan still lacks: it starts or resumes a run folder, and has its workloads measured.
    class Runner
      # @rbs!
      #   interface _Progress
      #     def note: (String, ?code: Symbol?) -> void
      #     def update: (Run) -> void
      #   end

      # Nil until the run has a folder.
      attr_reader :journal #: Store::Journal?

      # @rbs @experiment: Experiment
      # @rbs @out: String?
      # @rbs @progress: _Progress
      # @rbs @command: Array[String]
      # @rbs @budget: TimeBudget
      # @rbs @share: Share?
      # @rbs @chooses_load: bool
      # @rbs @aim: Aim
      # @rbs @kinds: Hash[String, Measuring::_DriverClass]
      # @rbs @notify: notify

      # @rbs experiment: Experiment
      # @rbs out: String? -- the run folder; nil chooses one
      # @rbs progress: _Progress
      # @rbs command: Array[String] -- the words that the user typed
      # @rbs budget_seconds: Float?
      # @rbs share: Share? -- the part of the run to measure here; nil is all of it
      # @rbs chooses_load: bool -- whether an app whose mode was left open may be put under concurrent load
      # @rbs aim: Aim
      # @rbs kinds: Hash[String, Measuring::_DriverClass]
      # @rbs return: void
      def initialize(experiment, out:, progress:, command: [], budget_seconds: nil, share: nil,
        chooses_load: false, aim: Aim::VERDICT, kinds: Measuring::Kinds::TABLE)
        @experiment = experiment
        @out = out
        @progress = progress
        @command = command
        @budget = TimeBudget.new(budget_seconds)
        @share = share
        @chooses_load = chooses_load
        @aim = aim
        @kinds = kinds
        @notify = ->(text) { progress.note(text) }
      end

      #: () -> Run
      def call
        @experiment = Measuring::Kinds.expand(@experiment, notify: @notify)
        @experiment = LoadChoice.new(@experiment).experiment(&@notify) if @chooses_load
        refuse_other_plan
        System::Scratch.open do |scratch|
          # Making a driver checks its settings, so that a mistake is refused before any wait.
          drivers = add_drivers({}, @experiment, scratch)
          # Installing gems would disturb another run as much as measuring, so the lock covers both.
          System::MachineLock.hold(waiting: @notify) do |waited|
            drivers = add_drivers({}, @experiment, scratch) if waited
            record(drivers, scratch)
          end
        end
      end

      private

      #: () -> void
      def refuse_other_plan
        identity = @share&.identity
        return if identity.nil? || identity == Store::Planning.new(@experiment, {}).identity

        raise InputError.new("the saved plan is for another experiment", hint: "make it again with `railgauge plan`")
      end

      # Gives the drivers, by the name of their workloads, with one for each workload that lacked it.
      #: (Hash[String, Measuring::driver], Experiment, String) -> Hash[String, Measuring::driver]
      def add_drivers(drivers, experiment, scratch)
        own_workloads(experiment).each do |workload|
          folder = File.join(scratch, drivers.size.to_s)
          drivers[workload.name] ||= @kinds.fetch(workload.kind).new(workload, experiment, folder:, notify: @notify)
        end
        drivers
      end

      #: (Experiment) -> Array[Workload]
      def own_workloads(experiment)
        share = @share
        return experiment.workloads unless share

        experiment.workloads.select { |workload| share.covers?(workload.name) }
      end

      #: (Hash[String, Measuring::driver], String) -> Run
      def record(drivers, scratch)
        fingerprints = drivers.values.flat_map { |driver| driver.fingerprints.to_a }.to_h
        open_to_load = LoadChoice.new(@experiment).open_to_load if @chooses_load
        planning = Store::Planning.new(
          @experiment, fingerprints, command: @command, shard: @share&.shard, aim: @aim,
          open_to_load: open_to_load.to_a
        )
        folder = Store::DefaultFolder.unless_given(@out, folder_name, planning, &@notify)
        folder.claim do
          journal = @journal = Store::Journal.new(folder, planning, System::Secrets.of(@experiment))
          measure(drivers, journal, scratch)
          OutOfTime.new(journal.run, @budget).run_with_caveats
        end
      ensure
        drivers.each_value(&:close)
      end

      #: () -> String
      def folder_name
        shard = @share&.shard
        shard ? "#{@experiment.name}-shard-#{shard.index}-of-#{shard.count}" : @experiment.name
      end

      #: (Hash[String, Measuring::driver], Store::Journal, String) -> void
      def measure(drivers, journal, scratch)
        load_trials = LoadTrials.new(@experiment, journal)
        WorkloadRotation.new(rounds_for(drivers, journal), journal, budget: @budget, progress: @progress).call do
          known = drivers.keys
          load_trials.add(@share, &@notify)
          rounds_for(add_drivers(drivers, load_trials.experiment, scratch).except(*known), journal)
        end
      end

      #: (Hash[String, Measuring::driver], Store::Journal) -> Array[WorkloadRounds]
      def rounds_for(drivers, journal)
        workloads = drivers.map do |name, driver|
          WorkloadRounds.new(name, driver, journal, progress: @progress, share: @share)
        end
        workloads.each(&:adopt_shared_pilot)
      end
    end
  end
end
