# frozen_string_literal: true

module Railgauge
  # Measures what a plan still lacks: it starts or resumes a run folder, and gives each workload rounds until it is decided.
  class Runner
    # @rbs!
    #   interface _Progress
    #     def note: (String) -> void
    #     def update: (Run) -> void
    #   end

    # Nil until the run has a folder.
    attr_reader :journal #: Store::Journal?

    # @rbs @experiment: Experiment
    # @rbs @out: String?
    # @rbs @command: Array[String]
    # @rbs @budget: Workloads::Budget
    # @rbs @progress: _Progress
    # @rbs @kinds: Hash[String, untyped]
    # @rbs @notify: ^(String) -> void

    #: (Experiment, out: String?, progress: _Progress, ?command: Array[String], ?budget_seconds: Float?, ?kinds: Hash[String, untyped]) -> void
    def initialize(experiment, out:, progress:, command: [], budget_seconds: nil, kinds: Workloads::Kinds::TABLE)
      @experiment = experiment
      @out = out
      @command = command
      @budget = Workloads::Budget.new(budget_seconds)
      @progress = progress
      @kinds = kinds
      @notify = ->(text) { progress.note(text) }
    end

    #: () -> Run
    def call
      @experiment = @experiment.with(workloads: @experiment.workloads.flat_map { |workload| Workloads::Script.parts(workload, @experiment, notify: @notify) })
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

    # Making a driver checks its settings, so that a mistake is refused before any wait.
    #: (String) -> Hash[String, untyped]
    def drivers_in(scratch)
      @experiment.workloads.each_with_index.to_h do |workload, index|
        [workload.name, @kinds.fetch(workload.kind).new(workload, @experiment, folder: File.join(scratch, index.to_s), notify: @notify)]
      end
    end

    #: (Hash[String, untyped]) -> Run
    def record(drivers)
      planning = Store::Planning.new(@experiment, drivers.values.map(&:fingerprints).reduce({}, :merge), command: @command)
      out = @out
      folder = out ? Store::RunFolder.new(out) : Store::DefaultFolder.for(@experiment.name, planning, &@notify)
      folder.claim do
        journal = @journal = Store::Journal.new(folder, planning, System::Secrets.of(@experiment))
        measure(drivers.map { |name, driver| Workloads::Series.new(name, driver, journal, notify: @notify) }.reject(&:done?), journal)
        journal.run
      end
    ensure
      drivers.each_value(&:close)
    end

    # Workloads take turns, so that an interrupted run has something to say of each.
    #: (Array[Workloads::Series], Store::Journal) -> void
    def measure(open, journal)
      stored = journal.run.rounds.size
      @progress.note(open.empty? ? "#{journal.path} is finished already" : "Resuming #{journal.path} after round #{stored}") if stored.positive?
      open = open.select { |series| surviving(series) { series.prepare } }
      until open.empty?
        open = open.select do |series|
          surviving(series) { series.advance }.tap { |advanced| @progress.update(journal.run) if advanced } && !series.done?
        end
        break @progress.note("The budget leaves no time to reach the next look. The same command goes on from here.") if @budget.spent?(journal.run, open.map(&:name))
      end
    end

    # Whether the block went well. Among several workloads, one that fails is given up and the others go on.
    #: (Workloads::Series) { () -> void } -> bool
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
