# frozen_string_literal: true

require "open3"
require "rbconfig"
require "securerandom"
require "shellwords"

module Railgauge
  module Executors
    # Sends a wave to Slurm as job arrays, with an exclusive node for each round. The nodes see the controller's files.
    class Slurm
      PROGRAMS = %w[sbatch squeue scancel].freeze #: Array[String]
      # Slurm's default limit on an array.
      MOST_TASKS = 1000 #: Integer
      # How long Slurm may be silent, and how long cancelled jobs get to end.
      PATIENCE_SECONDS = 60 #: Integer

      # @rbs @notify: notify
      # @rbs @inbox: Inbox?
      # @rbs @answered: Float
      # @rbs @waiting: String?

      #: (String, notify: notify) -> void
      def initialize(address, notify:)
        raise InputError.new("--on slurm takes no address", hint: "choose a partition with SBATCH_PARTITION") unless address.empty?

        lacking = PROGRAMS.find { |name| !System::Executable.find(name) }
        raise InputError.new("--on slurm needs `#{lacking}`, which is not on PATH", hint: "run this on a login node of the cluster") if lacking

        @notify = notify
        @answered = System::Clock.now
      end

      #: () -> bool
      def one_look? = false

      #: (Inbox) -> void
      def open(inbox) = @inbox = inbox

      #: (Order) -> void
      def start(order)
        load_paths = $LOAD_PATH.map(&:to_s).grep(%r{/llhttp-[^/]+(/lib)?\z})
        order.tasks.each_slice(MOST_TASKS) do |tasks|
          options = ["--parsable", "--job-name=#{inbox.token}", "--array=0-#{tasks.size - 1}", "--nodes=1", "--exclusive", "--requeue", "--export=ALL", "--output=/dev/null"]
          id = slurm("sbatch", *options, input: script(order.with(tasks:, load_paths:)))[/\d+/]
          @notify.call("Slurm job #{id} has #{Reports::Numbers.count(tasks.size, (tasks.fetch(0).last == 0) ? "pilot" : "round")}")
        end
      end

      #: () -> bool
      def poll
        jobs = queue
        @answered = System::Clock.now
        tell_why_waiting(jobs)
        jobs.any?
      rescue MeasureError
        (System::Clock.now - @answered < PATIENCE_SECONDS) or raise
      end

      # Slurm requeues by itself. What it has ended for good was cancelled or ran out of time, and that is the user's to judge.
      #: (Integer, Integer) -> void
      def shortfall(left, all)
        raise MeasureError.new("Slurm ended #{left} of #{all} jobs without a result: they were cancelled, or met a limit", details: inbox.log,
          hint: "the same command submits what is missing#{"; every node must see the run folder, this Ruby and Railgauge" unless inbox.log}")
      end

      #: () -> void
      def cancel
        ids = @inbox ? queue.map(&:first).uniq : []
        return if ids.empty?

        slurm("scancel", *ids)
        @notify.call("Cancelled Slurm job #{ids.join(", ")}")
        deadline = System::Clock.now + PATIENCE_SECONDS
        sleep(0.25) until queue.empty? || System::Clock.now > deadline
      rescue MeasureError => error
        @notify.call("#{error.message}. The jobs are named #{inbox.token}.")
      end

      #: () -> void
      def finish = nil

      private

      #: () -> Inbox
      def inbox = @inbox || raise("no inbox is open")

      # The array's id, the state and the reason of each job that has not ended.
      #: () -> Array[Array[String]]
      def queue = slurm("squeue", "--noheader", "--all", "--user=#{Process.uid}", "--name=#{inbox.token}", "--format=%F|%T|%r").lines(chomp: true).map { |line| line.split("|") }

      #: (Array[Array[String]]) -> void
      def tell_why_waiting(jobs)
        reason = (jobs.filter_map { |job| job[2] } - ["None"]).first if jobs.all? { |job| job[1] == "PENDING" }
        @notify.call("Waiting in Slurm's queue: #{reason}") if reason && reason != @waiting
        @waiting = reason || @waiting
      end

      # The order travels inside the script, which only Slurm keeps. It is one line of JSON, so it cannot end the quoted here-document.
      #: (Order) -> String
      def script(order)
        <<~SHELL
          #!/bin/sh
          out=#{File.join(inbox.path, SecureRandom.hex(4)).shellescape}-"$SLURM_ARRAY_TASK_ID-${SLURM_RESTART_COUNT:-0}"
          exec #{[RbConfig.ruby, File.join(ROOT, Worker::PROGRAM)].shelljoin} "$out" "$SLURMD_NODENAME" "$SLURM_ARRAY_TASK_ID" > "$out.log" 2>&1 <<'ORDER'
          #{Store::RecordFile.text(order).chomp}
          ORDER
        SHELL
      end

      #: (*String, ?input: String) -> String
      def slurm(*words, input: "")
        env = Rubies::Environment.inherited(own_ruby: true).reject { |name, _| name.start_with?("SQUEUE_", "SCANCEL_") }
        out, err, status = Open3.capture3(env, *words, stdin_data: input, unsetenv_others: true)
        status.success? ? out : raise(MeasureError.new("`#{words.first}` failed: #{err.strip.lines.last}"))
      end
    end
  end
end
