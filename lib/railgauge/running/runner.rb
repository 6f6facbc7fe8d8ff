# frozen_string_literal: true

module Railgauge
  module Running
    # Measures what a plan still lacks: it starts or resumes a run folder, and gives each workload rounds until it is decided.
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
      # @rbs @command: Array[String]
      # @rbs @budget: TimeBudget
      # @rbs @progress: _Progress
      # @rbs @kinds: Hash[String, untyped]
      # @rbs @notify: notify
      # @rbs @share: Share?

      # With a `share`, it measures just that.
      #: (Experiment, out: String?, progress: _Progress, ?command: Array[String], ?budget_seconds: Float?, ?share: Share?, ?kinds: Hash[String, untyped]) -> void
      def initialize(experiment, out:, progress:, command: [], budget_seconds: nil, share: nil, kinds: Measuring::Kinds::TABLE)
        @share = share
        @experiment = experiment
        @out = out
        @command = command
        @budget = TimeBudget.new(budget_seconds)
        @progress = progress
        @kinds = kinds
        @notify = ->(text) { progress.note(text) }
      end

      #: () -> Run
      def call
        @experiment = Measuring::Script::Driver.expanded(@experiment, notify: @notify)
        refuse_other_plan
        System::Scratch.open do |scratch|
          drivers = drivers_in(scratch)
          # Installing gems would disturb another run as much as measuring, so the lock covers both.
          System::MachineLock.hold(waiting: @notify) do |waited|
            drivers = drivers_in(scratch) if waited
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

      # Making a driver checks its settings, so that a mistake is refused before any wait.
      #: (String) -> Hash[String, untyped]
      def drivers_in(scratch)
        @experiment.workloads.select { |workload| @share&.covers?(workload.name) != false }.each_with_index.to_h do |workload, index|
          [workload.name, @kinds.fetch(workload.kind).new(workload, @experiment, folder: File.join(scratch, index.to_s), notify: @notify)]
        end
      end

      #: (Hash[String, untyped]) -> Run
      def record(drivers)
        shard = @share&.shard
        planning = Store::Planning.new(@experiment, drivers.values.map(&:fingerprints).reduce({}, :merge), command: @command, shard:)
        folder = Store::DefaultFolder.unless_given(@out, [@experiment.name, ("shard-#{shard.index}-of-#{shard.count}" if shard)].compact.join("-"), planning, &@notify)
        folder.claim do
          journal = @journal = Store::Journal.new(folder, planning, System::Secrets.of(@experiment))
          @share&.pilots&.each { |pilot| journal.add_pilot(pilot) if drivers.key?(pilot.workload) && !journal.run.pilot_of(pilot.workload) }
          measure(drivers.map { |name, driver| WorkloadRounds.new(name, driver, journal, progress: @progress, share: @share) }.reject(&:done?), journal)
          journal.run
        end
      ensure
        drivers.each_value(&:close)
      end

      # Workloads take turns, so that an interrupted run has something to say of each.
      #: (Array[WorkloadRounds], Store::Journal) -> void
      def measure(open, journal)
        stored = journal.run.rounds.size
        @progress.note("#{journal.path} is finished already", code: :already_finished) if stored.positive? && open.empty?
        @progress.note("Resuming #{journal.path} after round #{stored}") if stored.positive? && open.any?
        open = open.select { |series| surviving(series) { series.prepare } && !series.done? }
        until open.empty?
          open = open.select do |series|
            surviving(series) { series.advance }.tap { |advanced| @progress.update(journal.run) if advanced } && !series.done?
          end
          break @progress.note("The budget leaves no time to reach the next look. The same command goes on from here.") if @budget.spent?(journal.run, open.map(&:name))
        end
      end

      # Whether the block went well. Among several workloads, one that fails is given up and the others go on.
      #: (WorkloadRounds) { () -> void } -> bool
      def surviving(series)
        yield
        true
      rescue MeasureError => error
        raise if @experiment.workloads.one?

        series.abandon(error)
        @progress.note("Going on without #{series.name}: #{error.explanation}")
        false
      end
    end
  end
end
