# frozen_string_literal: true

module Railgauge
  module Executors
    # The runner's counterpart for other hosts. It hands out what a plan still lacks, in a wave for each look, and
    # stores what comes back.
    class Dispatcher
      # @rbs!
      #   interface _Executor
      #     # Whether it takes all rounds at once, and so only the last look.
      #     def one_look?: () -> bool
      #     # Attaches to whatever an earlier start has left at work.
      #     def open: (Inbox) -> void
      #     def start: (Order) -> void
      #     # Brings results to the inbox, and tells whether more may come.
      #     def poll: () -> bool
      #     # Raises, unless the tasks that a wave has left without a result should go out again.
      #     def check_shortfall: (missing: Integer, sent: Integer) -> void
      #     def cancel: () -> void
      #     def finish: () -> void
      #   end

      # Polls thin out over a long wave, to spare the hosts: each pause is this share of the time so far.
      POLL_SHARE = 0.02 #: Float
      POLL_SECONDS = (0.25..5.0) #: Range[Float]

      # Nil until the run has a folder.
      attr_reader :journal #: Store::Journal?

      # @rbs @experiment: Experiment
      # @rbs @executor: _Executor
      # @rbs @out: String?
      # @rbs @command: Array[String]
      # @rbs @progress: Running::Runner::_Progress
      # @rbs @budget: Running::TimeBudget

      # @rbs experiment: Experiment
      # @rbs executor: _Executor
      # @rbs out: String?
      # @rbs progress: Running::Runner::_Progress
      # @rbs command: Array[String]
      # @rbs budget_seconds: Float?
      # @rbs return: void
      def initialize(experiment, executor, out:, progress:, command: [], budget_seconds: nil)
        @experiment = experiment
        @executor = executor
        @out = out
        @command = command
        @progress = progress
        @budget = Running::TimeBudget.new(budget_seconds)
      end

      #: () -> Run
      def call
        @experiment = Measuring::Kinds.expand(@experiment, notify: ->(text) { @progress.note(text) })
        @experiment = Running::LoadChoice.new(@experiment).experiment { |text| @progress.note(text) }
        planning = Store::Planning.new(
          @experiment, fingerprints,
          command: @command, host: nil,
          open_to_load: Running::LoadChoice.new(@experiment).open_to_load
        )
        folder = Store::DefaultFolder.unless_given(@out, @experiment.name, planning) { |text| @progress.note(text) }
        folder.claim do
          journal = @journal = Store::Journal.new(folder, planning, System::Secrets.of(@experiment))
          dispatch(journal, planning.source.to_s)
          Running::OutOfTime.new(journal.run, @budget).run_with_caveats
        end
      end

      private

      #: () -> Hash[String, String]
      def fingerprints
        files = @experiment.workloads.map { |workload| Staging::VariantFiles.new(workload, @experiment.variants) }
        files.flat_map { |variant_files| variant_files.fingerprints.to_a }.to_h
      end

      # Any signal but Ctrl-C, such as that of a closed terminal, leaves the hosts at work.
      #: (Store::Journal, String) -> void
      def dispatch(journal, source)
        inbox = Inbox.new(journal)
        begin
          send_waves(journal, inbox, source)
          return stop_at_budget(inbox) if Tasks.missing_from(journal.run).any?

          @executor.finish
          inbox.close
        rescue Interrupt, Error
          @executor.cancel
          inbox.salvage
          raise
        end
      end

      #: (Inbox) -> void
      def stop_at_budget(inbox)
        @executor.cancel
        inbox.salvage
        @progress.note(Running::OutOfTime::NOTE, code: :out_of_time)
      end

      #: (Store::Journal, Inbox, String) -> void
      def send_waves(journal, inbox, source)
        load_trials = Running::LoadTrials.new(@experiment, journal)
        return if missing_tasks(journal, load_trials).empty?

        earlier_void_counts = journal.run.voids.map(&:workload).tally
        @executor.open(inbox)
        await_results(inbox) if inbox.used?
        until (tasks = missing_tasks(journal, load_trials)).empty? || @budget.spent?
          send_wave(inbox, Order.new(experiment: load_trials.experiment, source:, pilots: journal.run.pilots, tasks:))
          give_up_voided_workloads(journal, earlier_void_counts)
        end
      end

      #: (Store::Journal, Running::LoadTrials) -> Array[Tasks::task]
      def missing_tasks(journal, load_trials)
        load_trials.add(nil) { |text| @progress.note(text) }
        Tasks.missing_from(journal.run)
      end

      #: (Inbox, Order) -> void
      def send_wave(inbox, order)
        inbox.mark_used
        @executor.start(order)
        await_results(inbox)
        return if @budget.spent?

        missing = order.tasks & Tasks.missing_from(inbox.run)
        @executor.check_shortfall(missing: missing.size, sent: order.tasks.size) if missing.any?
        inbox.clear
      end

      #: (Inbox) -> void
      def await_results(inbox)
        started = System::Clock.now
        loop do
          busy = @executor.poll
          inbox.collect { @progress.update(inbox.run) }
          break if !busy || @budget.spent?

          waited_seconds = System::Clock.now - started
          pause_seconds = (waited_seconds * POLL_SHARE).clamp(POLL_SECONDS)
          sleep(@budget.seconds_left.clamp(0.0, pause_seconds))
        end
      end

      # Each worker sees only its own attempts, so the rule for a whole workload is kept here.
      #: (Store::Journal, Hash[String, Integer]) -> void
      def give_up_voided_workloads(journal, earlier_void_counts)
        run = journal.run
        run.voids.group_by(&:workload).each do |workload, voids|
          next if run.failure_of(workload)

          count = voids.size - earlier_void_counts.fetch(workload, 0)
          next unless Running::WorkloadRounds.too_many_voided?(count, run.rounds_of(workload).size)

          journal.add_failure(workload, "#{voids.fetch(-1).cause}; stopped after #{count} void attempts")
        end
      end
    end
  end
end
