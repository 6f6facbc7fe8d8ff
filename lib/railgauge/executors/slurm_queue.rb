# frozen_string_literal: true

require "open3"

module Railgauge
  module Executors
    # The user's Slurm jobs of one name, through Slurm's own commands.
    class SlurmQueue
      PROGRAMS = %w[sbatch squeue scancel].freeze #: Array[String]
      JOB_OPTIONS = %w[--nodes=1 --exclusive --requeue --export=ALL --output=/dev/null].freeze #: Array[String]
      # The ends that leave no result. A job that failed leaves its error.
      CUT_SHORT = %w[BOOT_FAIL CANCELLED DEADLINE NODE_FAIL OUT_OF_MEMORY PREEMPTED TIMEOUT].freeze #: Array[String]

      # A job that has not ended.
      class Job < Value
        # Of its array.
        attr_reader :id #: String
        attr_reader :pending #: bool
        # Why it is not running, if Slurm says.
        attr_reader :reason #: String?
      end

      # @rbs @job_name: String

      #: (String) -> void
      def initialize(job_name)
        @job_name = job_name
      end

      # Starts an array that runs the script `count` times, and gives its id.
      #: (String, count: Integer) -> String?
      def submit(script, count:)
        array_options = ["--job-name=#{@job_name}", "--array=0-#{count - 1}"]
        run("sbatch", "--parsable", *array_options, *JOB_OPTIONS, input: script)[/\d+/]
      end

      #: () -> Array[Job]
      def jobs
        list("--format=%F|%T|%r").map do |line|
          id, state, reason = line.split("|")
          Job.new(id:, pending: state == "PENDING", reason: (reason unless reason == "None"))
        end
      end

      # The id of its array, for each job that Slurm has ended before its time. Slurm forgets a job after some minutes.
      #: () -> Array[String]
      def cut_short_ids = list("--array", "--states=#{CUT_SHORT.join(",")}", "--format=%F")

      #: (Array[String]) -> void
      def cancel(ids) = run("scancel", *ids)

      private

      #: (*String) -> Array[String]
      def list(*options)
        filters = ["--all", "--user=#{Process.uid}", "--name=#{@job_name}"]
        run("squeue", "--noheader", *filters, *options).lines(chomp: true)
      end

      #: (String, *String, ?input: String) -> String
      def run(program, *arguments, input: "")
        # These would filter the jobs further, or change what is printed.
        env = Rubies::Environment.inherited(own_ruby: true).reject { |name, _| name.start_with?("SQUEUE_", "SCANCEL_") }
        output, errors, status = Open3.capture3(env, program, *arguments, stdin_data: input, unsetenv_others: true)
        return System::Utf8.scrubbed(output) if status.success?

        raise MeasureError.new("`#{program}` failed: #{System::Utf8.scrubbed(errors).strip.lines.last}")
      end
    end
  end
end
