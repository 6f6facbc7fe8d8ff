# frozen_string_literal: true

require "rbconfig"
require "securerandom"
require "shellwords"

module Railgauge
  module Executors
    # Sends a wave to Slurm as job arrays, with an exclusive node for each round. The nodes see the controller's files.
    class Slurm
      # Slurm's default limit on an array.
      MOST_TASKS = 1000 #: Integer
      # How long cancelled jobs get to end.
      PATIENCE_SECONDS = 60 #: Integer

      # The job of one task.
      class Element < Value
        attr_reader :task #: Tasks::task
        # Such as "1234_5".
        attr_reader :id #: String
        # How the path of its worker's folder begins, however often it is requeued.
        attr_reader :folder_prefix #: String
      end

      # @rbs @notify: notify
      # @rbs @elements: Array[Element] -- of the wave that this start has sent
      # @rbs @inbox: Inbox?
      # @rbs @wave: SlurmWave?

      #: (String, notify: notify, ?send_keys: bool) -> void
      def initialize(address, notify:, send_keys: false)
        unless address.empty?
          raise InputError.new("--on slurm takes no address", hint: "choose a partition with SBATCH_PARTITION")
        end

        if send_keys
          raise InputError.new("--send-keys is for --on ssh://", hint: "Slurm's nodes read your files where they are")
        end

        check_programs
        @notify = notify
        @elements = []
      end

      # Nodes are paid for, and few workloads need more than this.
      #: () -> Integer
      def stride = Stats::Looks::STRIDE

      #: (Inbox) -> void
      def open(inbox)
        @inbox = inbox
      end

      #: (Order) -> void
      def start(order)
        load_paths = WorkerGems.load_paths
        @elements = []
        job_ids = order.tasks.each_slice(MOST_TASKS).map { |tasks| submit(order.with(tasks:, load_paths:)) }
        @wave = SlurmWave.new(queue, order.tasks, job_ids:, notify: @notify)
      end

      #: () -> bool
      def poll = wave.busy?(Tasks.missing_from(inbox.run))

      # If Slurm does not answer, they are measured in vain, which does no harm.
      #: (Array[String]) -> void
      def withdraw(workloads)
        stored = inbox.run.rounds.map { |round| [round.workload, round.number] }
        awaited = @elements.reject { |element| stored.include?(element.task) }
        needless = awaited.select { |element| workloads.include?(element.task.first) }
        return if needless.empty?

        needless.each { |element| inbox.disregard(element.folder_prefix) }
        wave.expect_cancelled(needless.size)
        queue.cancel(needless.map(&:id))
        @notify.call("Cancelled #{Tasks.describe(needless.map(&:task))} of #{workloads.join(", ")}, as needless")
      rescue MeasureError => error
        @notify.call(error.message)
      end

      # Slurm requeues by itself. What it has ended for good was cancelled or ran out of time: the user must judge.
      #: (missing: Integer, sent: Integer) -> void
      def check_shortfall(missing:, sent:)
        log = inbox.log_tail
        hint = "the same command submits what is missing"
        hint += "; every node must see the run folder, this Ruby and Railgauge" unless log
        reason = "they were cancelled, or met a limit"
        reason = "their files did not come within #{SlurmWave::FILE_DELAY_SECONDS} s" if wave.files_owed?(missing)
        message = "Slurm ended #{missing} of #{sent} jobs without a result: #{reason}"
        raise MeasureError.new(message, details: log, hint:)
      end

      #: () -> void
      def cancel
        return unless @inbox

        ids = queue.jobs.map(&:id).uniq
        return if ids.empty?

        queue.cancel(ids)
        @notify.call("Cancelled Slurm job #{ids.join(", ")}")
        await_empty_queue
      rescue MeasureError => error
        @notify.call("#{error.message}. The jobs are named #{inbox.token}.")
      end

      # The nodes keep nothing of their own.
      #: () -> void
      def finish = cancel

      private

      #: () -> void
      def check_programs
        lacking = SlurmQueue::PROGRAMS.find { |name| !System::Executable.find(name) }
        return unless lacking

        raise InputError.new("--on slurm needs `#{lacking}`, which is not on PATH",
          hint: "run this on a login node of the cluster")
      end

      # Gives the id of the array.
      #: (Order) -> String
      def submit(order)
        out_prefix = File.join(inbox.path, SecureRandom.hex(4))
        id = queue.submit(job_script(order, out_prefix), count: order.tasks.size).to_s
        @elements += order.tasks.map.with_index do |task, index|
          Element.new(task:, id: "#{id}_#{index}", folder_prefix: "#{out_prefix}-#{index}-")
        end
        @notify.call("Slurm job #{id} has #{Tasks.describe(order.tasks)}")
        id
      end

      #: () -> Inbox
      def inbox = @inbox || raise("no inbox is open")

      #: () -> SlurmQueue
      def queue = SlurmQueue.new(inbox.token)

      #: () -> SlurmWave
      def wave = @wave ||= SlurmWave.new(queue, Tasks.missing_from(inbox.run), job_ids: [], notify: @notify)

      #: () -> void
      def await_empty_queue
        deadline = System::Clock.now + PATIENCE_SECONDS
        sleep(SlurmWave::LAST_PAUSE_SECONDS) until queue.jobs.empty? || System::Clock.now > deadline
      end

      # The order travels inside the script, which only Slurm keeps. It is one line of JSON, so it cannot end the
      # quoted here-document.
      #: (Order, String) -> String
      def job_script(order, out_prefix)
        worker = [RbConfig.ruby, File.join(ROOT, Worker::PROGRAM)].shelljoin
        <<~SHELL
          #!/bin/sh
          out=#{out_prefix.shellescape}-"$SLURM_ARRAY_TASK_ID-${SLURM_RESTART_COUNT:-0}"
          exec #{worker} "$out" "$SLURMD_NODENAME" "$SLURM_ARRAY_TASK_ID" > "$out.log" 2>&1 <<'ORDER'
          #{Store::RecordFile.text(order).chomp}
          ORDER
        SHELL
      end
    end
  end
end
