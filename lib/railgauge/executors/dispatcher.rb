# frozen_string_literal: true

module Railgauge
  module Executors
    # Runner's counterpart for other hosts: it hands out what a plan still lacks, a wave for each look, and stores what comes back.
    class Dispatcher
      # @rbs!
      #   interface _Executor
      #     # Whether it takes all rounds at once, and so only the last look.
      #     def one_look?: () -> bool
      #     def open: (Inbox) -> void
      #     def start: (Order) -> void
      #     # Brings results to the inbox, and tells whether more may come.
      #     def poll: () -> bool
      #     # Raises, unless the tasks that a wave has left should go out again.
      #     def shortfall: (Integer, Integer) -> void
      #     def cancel: () -> void
      #     def finish: () -> void
      #   end

      # Polls thin out over a long wave, to spare the hosts.
      POLL_SECONDS = (0.25..5.0) #: Range[Float]

      # Nil until the run has a folder.
      attr_reader :journal #: Store::Journal?

      # @rbs @experiment: Experiment
      # @rbs @executor: _Executor
      # @rbs @out: String?
      # @rbs @command: Array[String]
      # @rbs @progress: Running::Runner::_Progress

      #: (Experiment, _Executor, out: String?, progress: Running::Runner::_Progress, ?command: Array[String]) -> void
      def initialize(experiment, executor, out:, progress:, command: [])
        @experiment = experiment
        @executor = executor
        @out = out
        @command = command
        @progress = progress
      end

      #: () -> Run
      def call
        @experiment = Measuring::Script::Driver.expanded(@experiment, notify: ->(text) { @progress.note(text) })
        fingerprints = @experiment.workloads.map { |workload| Staging::VariantFiles.new(workload, @experiment.variants).fingerprints }.reduce({}, :merge)
        planning = Store::Planning.new(@experiment, fingerprints, command: @command, one_look: @executor.one_look?, host: {})
        folder = Store::DefaultFolder.unless_given(@out, @experiment.name, planning) { |text| @progress.note(text) }
        folder.claim do
          journal = @journal = Store::Journal.new(folder, planning, System::Secrets.of(@experiment))
          dispatch(Inbox.new(journal), planning.source.to_s)
          journal.run
        end
      end

      private

      # Any other signal, such as a closed terminal, leaves the hosts at work.
      #: (Inbox, String) -> void
      def dispatch(inbox, source)
        earlier_voids = inbox.run.voids.map(&:workload).tally
        @executor.open(inbox) if wanted(inbox.run).any?
        await(inbox) if inbox.used? && wanted(inbox.run).any?
        until (tasks = wanted(inbox.run)).empty?
          wave(inbox, Order.new(experiment: @experiment, source:, pilots: inbox.run.pilots, tasks:))
          give_up_voided(inbox, earlier_voids)
        end
        @executor.finish
        inbox.close
      rescue Interrupt, Error
        @executor.cancel
        inbox.salvage
        raise
      end

      #: (Inbox, Order) -> void
      def wave(inbox, order)
        inbox.use
        @executor.start(order)
        await(inbox)
        left = order.tasks & wanted(inbox.run)
        @executor.shortfall(left.size, order.tasks.size) if left.any?
        inbox.clear
      end

      # All pilots come first, since every round needs its workload's.
      #: (Run) -> Array[[String, Integer]]
      def wanted(run)
        open = run.experiment.workloads.map(&:name).reject { |name| run.failure_of(name) }
        unpiloted = open.reject { |name| run.pilot_of(name) }
        unpiloted.any? ? unpiloted.product([0]) : open.flat_map { |name| [name].product(Analysis::Stopping.new(run).wanted(name)) }
      end

      #: (Inbox) -> void
      def await(inbox)
        started = System::Clock.now
        loop do
          busy = @executor.poll
          inbox.collect { @progress.update(inbox.run) }
          break unless busy

          sleep(((System::Clock.now - started) / 50).clamp(POLL_SECONDS))
        end
      end

      # Each worker sees only its own attempts, so the rule for a whole workload is kept here.
      #: (Inbox, Hash[String, Integer]) -> void
      def give_up_voided(inbox, earlier)
        run = inbox.run
        run.voids.group_by(&:workload).each do |name, voids|
          count = voids.size - earlier.fetch(name, 0)
          next if run.failure_of(name) || !Running::WorkloadRounds.too_many_voided?(count, run.rounds_of(name).size)

          journal&.add_failure(name, "#{voids.fetch(-1).cause}; stopped after #{count} void attempts")
        end
      end
    end
  end
end
