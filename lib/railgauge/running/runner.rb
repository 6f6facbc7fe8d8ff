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
      # @rbs @kinds: Hash[String, Measuring::_DriverClass]
      # @rbs @notify: notify

      # @rbs experiment: Experiment
      # @rbs out: String? -- the run folder; nil chooses one
      # @rbs progress: _Progress
      # @rbs command: Array[String] -- the words that the user typed
      # @rbs budget_seconds: Float?
      # @rbs share: Share? -- the part of the run to measure here; nil is all of it
      # @rbs kinds: Hash[String, Measuring::_DriverClass]
      # @rbs return: void
      def initialize(experiment, out:, progress:, command: [], budget_seconds: nil, share: nil,
        kinds: Measuring::Kinds::TABLE)
        @experiment = experiment
        @out = out
        @progress = progress
        @command = command
        @budget = TimeBudget.new(budget_seconds)
        @share = share
        @kinds = kinds
        @notify = ->(text) { progress.note(text) }
      end

      #: () -> Run
      def call
        @experiment = Measuring::Kinds.expand(@experiment, notify: @notify)
        refuse_other_plan
        System::Scratch.open do |scratch|
          # Making a driver checks its settings, so that a mistake is refused before any wait.
          drivers = make_drivers(scratch)
          # Installing gems would disturb another run as much as measuring, so the lock covers both.
          System::MachineLock.hold(waiting: @notify) do |waited|
            drivers = make_drivers(scratch) if waited
            record(drivers)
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

      # By the name of their workloads.
      #: (String) -> Hash[String, Measuring::driver]
      def make_drivers(scratch)
        own_workloads.each_with_index.to_h do |workload, index|
          folder = File.join(scratch, index.to_s)
          [workload.name, @kinds.fetch(workload.kind).new(workload, @experiment, folder:, notify: @notify)]
        end
      end

      #: () -> Array[Workload]
      def own_workloads
        share = @share
        return @experiment.workloads unless share

        @experiment.workloads.select { |workload| share.covers?(workload.name) }
      end

      #: (Hash[String, Measuring::driver]) -> Run
      def record(drivers)
        fingerprints = drivers.values.flat_map { |driver| driver.fingerprints.to_a }.to_h
        planning = Store::Planning.new(@experiment, fingerprints, command: @command, shard: @share&.shard)
        folder = Store::DefaultFolder.unless_given(@out, folder_name, planning, &@notify)
        folder.claim do
          journal = @journal = Store::Journal.new(folder, planning, System::Secrets.of(@experiment))
          measure(drivers, journal)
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

      #: (Hash[String, Measuring::driver], Store::Journal) -> void
      def measure(drivers, journal)
        workloads = drivers.map do |name, driver|
          WorkloadRounds.new(name, driver, journal, progress: @progress, share: @share)
        end
        workloads.each(&:adopt_shared_pilot)
        WorkloadRotation.new(workloads, journal, budget: @budget, progress: @progress).call
      end
    end
  end
end
