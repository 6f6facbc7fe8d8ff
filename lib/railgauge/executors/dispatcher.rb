# frozen_string_literal: true

module Railgauge
  module Executors
    # The runner's counterpart for other hosts. It hands out what a plan still lacks, in waves, and stores what
    # comes back. Once a workload is settled, its other rounds are taken back.
    class Dispatcher
      # @rbs!
      #   interface _Executor
      #     # How many rounds of a workload it takes at once.
      #     def stride: () -> Integer
      #     # Attaches to whatever an earlier start has left at work.
      #     def open: (Inbox) -> void
      #     def start: (Order) -> void
      #     # Brings results to the inbox, and tells whether more may come.
      #     def poll: () -> bool
      #     # These workloads need no more rounds.
      #     def withdraw: (Array[String]) -> void
      #     # Raises, unless the tasks that a wave has left without a result should go out again.
      #     def check_shortfall: (missing: Integer, sent: Integer) -> void
      #     def cancel: () -> void
      #     # Ends whatever is still at work, and cleans up.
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
      # @rbs @aim: Aim

      # @rbs experiment: Experiment
      # @rbs executor: _Executor
      # @rbs out: String?
      # @rbs progress: Running::Runner::_Progress
      # @rbs command: Array[String]
      # @rbs budget_seconds: Float?
      # @rbs aim: Aim
      # @rbs return: void
      def initialize(experiment, executor, out:, progress:, command: [], budget_seconds: nil, aim: Aim::VERDICT)
        @experiment = experiment
        @executor = executor
        @out = out
        @command = command
        @progress = progress
        @budget = Running::TimeBudget.new(budget_seconds)
        @aim = aim
      end

      #: () -> Run
      def call
        @experiment = Measuring::Kinds.expand(@experiment, notify: ->(text) { @progress.note(text) })
        @experiment = Running::LoadChoice.new(@experiment).experiment { |text| @progress.note(text) }
        planning = Store::Planning.new(
          @experiment, fingerprints,
          command: @command, aim: @aim, host: nil,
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
        return if missing_tasks(journal, load_trials).empty? && !inbox.used?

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
        Tasks.missing_from(journal.run, stride: @executor.stride)
      end

      #: (Inbox, Order) -> void
      def send_wave(inbox, order)
        inbox.mark_used
        @executor.start(order)
        await_results(inbox)
        lacking = Tasks.missing_from(inbox.run, stride: @executor.stride)
        return if @budget.spent? || lacking.empty?

        missing = order.tasks & lacking
        @executor.check_shortfall(missing: missing.size, sent: order.tasks.size) if missing.any?
        inbox.clear
      end

      #: (Inbox) -> void
      def await_results(inbox)
        started = System::Clock.now
        settled = Analysis::Stopping.new(inbox.run).settled_early
        loop do
          busy = @executor.poll
          inbox.collect { settled = take_stock(inbox.run, settled) }
          break if !busy || @budget.spent? || needless?(inbox.run, settled)

          waited_seconds = System::Clock.now - started
          pause_seconds = (waited_seconds * POLL_SHARE).clamp(POLL_SECONDS)
          sleep(@budget.seconds_left.clamp(0.0, pause_seconds))
        end
      end

      # Whether all that is still at work is of no use.
      #: (Run, Array[String]) -> bool
      def needless?(run, settled)
        full_size = run.plan.looks.fetch(-1)
        others = run.experiment.workloads.map(&:name) - settled
        settled.any? && others.all? { |workload| run.failure_of(workload) || run.rounds_of(workload).size >= full_size }
      end

      # Takes the workloads that were settled early before, and gives those that are now.
      #: (Run, Array[String]) -> Array[String]
      def take_stock(run, settled_before)
        @progress.update(run)
        settled = Analysis::Stopping.new(run).settled_early
        news = settled - settled_before
        @executor.withdraw(news) if news.any? && !needless?(run, settled)
        settled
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
