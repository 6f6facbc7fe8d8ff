# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Store
    # A run on disk: the plan, and for each workload its pilot, rounds, voided attempts and logs.
    class RunFolder
      PLAN = "plan.json" #: String
      # Where the results of other hosts arrive.
      INBOX = "inbox" #: String
      # What an empty folder may hold: a start that was cut short, or what a file manager left.
      HARMLESS = %w[.gitignore .plan.json.partial .DS_Store].freeze #: Array[String]

      attr_reader :path #: String

      #: (String) -> void
      def initialize(path)
        @path = path
      end

      #: () -> bool
      def started? = File.file?(File.join(path, PLAN))

      #: () -> Plan
      def plan = RecordFile.read(File.join(path, PLAN), Plan)

      # If `lenient`, a damaged file other than the plan is noted and passed over.
      #: (?lenient: bool) -> Run
      def read(lenient: false)
        raise InputError.new("#{path} is not a run folder: it has no #{PLAN}", hint: "give the folder that `railgauge run` named") unless started?

        damaged = lenient ? [] : nil #: Array[String]?
        Run.new(
          plan:, pilots: read_all("pilot.json", Pilot, damaged),
          # A file manager's "round-003 copy.json" must not count as one more round.
          rounds: read_all("round-*.json", Round, damaged).uniq { |round| [round.workload, round.number] }, voids: read_all("void-*.json", Void, damaged),
          failures: read_all("failure.json", Failure, damaged), damaged: damaged.to_a
        )
      end

      # Stores a whole run in a new folder.
      #: (Run) -> void
      def create(run) = claim { started? ? raise(InputError.new("#{path} holds a run already", hint: "give --out a new or empty folder")) : write(run, {}) }

      # The same over a run that it includes. A round whose file is known is copied, which is far quicker than writing it anew.
      #: (Run, Hash[Round, String]) -> void
      def replace(run, files) = claim { write(run, files) }

      #: (Round) -> String
      def round_file(round) = file_of(round.workload, format("round-%03d.json", round.number))

      #: (String) -> bool
      def holds?(file) = Dir.glob([PLAN, "workloads/**/*"], base: path).any? { |own| File.identical?(File.join(path, own), file) }

      # Yields while no other process may write here.
      #: [T] () { () -> T } -> T
      def claim
        handle = open_own
        raise InputError.new("another Railgauge is writing to #{path}", hint: "wait for it, or choose another --out", code: :run_locked) unless handle.flock(File::LOCK_EX | File::LOCK_NB)

        yield
      ensure
        handle&.close
      end

      #: (Plan) -> void
      def start(plan)
        System::AtomicFile.write(File.join(path, ".gitignore"), "*\n")
        RecordFile.write(File.join(path, PLAN), plan)
      end

      #: () -> void
      def discard = FileUtils.rm_rf([File.join(path, "workloads"), File.join(path, PLAN)])

      #: (Pilot) -> void
      def add_pilot(pilot) = RecordFile.write(file_of(pilot.workload, "pilot.json"), pilot)

      #: (Round, ?sync: bool) -> void
      def add_round(round, sync: true) = RecordFile.write(round_file(round), round, sync:)

      # `count` tells a workload's voids apart.
      #: (Void, Integer) -> void
      def add_void(void, count) = RecordFile.write(file_of(void.workload, format("void-%03d.json", count)), void)

      #: (Failure) -> void
      def add_failure(failure) = RecordFile.write(file_of(failure.workload, "failure.json"), failure)

      #: (String) -> void
      def forget_failure(workload) = FileUtils.rm_f(file_of(workload, "failure.json"))

      #: (String, String, String) -> void
      def write_log(workload, name, text) = System::AtomicFile.write(file_of(workload, "logs/#{slug(name)}.log"), text)

      private

      # The plan goes last, since that is what makes it a run.
      #: (Run, Hash[Round, String]) -> void
      def write(run, files)
        run.pilots.each { |pilot| add_pilot(pilot) }
        run.rounds.each do |round|
          source = files[round]
          (source && File.file?(source)) ? System::AtomicFile.open(round_file(round), sync: false) { |file| IO.copy_stream(source, file) } : add_round(round, sync: false)
        end
        run.voids.group_by(&:workload).each_value { |voids| voids.each_with_index { |void, index| add_void(void, index + 1) } }
        run.experiment.workloads.each { |workload| forget_failure(workload.name) }
        run.failures.each { |failure| add_failure(failure) }
        start(run.plan)
      ensure
        discard unless started?
      end

      #: () -> File
      def open_own
        FileUtils.mkdir_p(path)
        if !started? && ((Dir.children(path) - HARMLESS).any? || foreign_gitignore?)
          raise InputError.new("#{path} holds other files, and no run", hint: "give --out a new or empty folder")
        end
        File.new(path)
      rescue Errno::EEXIST, Errno::ENOTDIR, Errno::EACCES, Errno::EROFS, Errno::ENOENT, Errno::EPERM, Errno::ENAMETOOLONG => error
        raise InputError.new("cannot use #{path} as a run folder: #{System::Reason.of(error)}", hint: "give --out a new or empty folder")
      end

      #: () -> bool
      def foreign_gitignore? = File.join(path, ".gitignore").then { |file| File.exist?(file) && File.binread(file) != "*\n" }

      #: (String, untyped, Array[String]?) -> Array[untyped]
      def read_all(pattern, type, damaged)
        Dir.glob("workloads/*/#{pattern}", base: path).sort.filter_map do |file|
          RecordFile.read(File.join(path, file), type)
        rescue RecordFile::Damaged
          (damaged or raise) << file
          nil
        end
      end

      #: (String, String) -> String
      def file_of(workload, name) = File.join(path, "workloads", slug(workload), name)

      # Safe on any file system, also one that ignores case.
      #: (String) -> String
      def slug(name)
        plain = name.downcase.gsub(/[^a-z0-9_-]+/, "_")
        (plain == name && name.size <= 100) ? name : "#{plain[0, 100]}.#{System::Cache.key(name)[0, 8]}"
      end
    end
  end
end
