# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Store
    # A run on disk: the plan, and for each workload its pilot, rounds, voided attempts and logs.
    class RunFolder
      PLAN = "plan.json" #: String
      # Where the results of other hosts arrive.
      INBOX = "inbox" #: String
      # The text of its .gitignore.
      IGNORE_ALL = "*\n" #: String
      LONGEST_SLUG = 100 #: Integer

      attr_reader :path #: String

      # Of a voided attempt's record and of its log. `count` tells a workload's voids apart.
      #: (Integer) -> String
      def self.void_name(count) = format("void-%03d", count)

      #: (String) -> void
      def initialize(path)
        @path = path
      end

      #: () -> bool
      def started? = File.file?(plan_file)

      #: () -> Plan
      def plan = RecordFile.read(plan_file, Plan)

      # If `lenient`, a damaged file other than the plan is noted and passed over.
      #: (?lenient: bool) -> Run
      def read(lenient: false)
        refuse_unstarted unless started?

        damaged = lenient ? [] : nil #: Array[String]?
        Run.new(
          plan:,
          pilots: read_records("pilot.json", Pilot, damaged),
          rounds: read_rounds(damaged),
          voids: read_records("void-*.json", Void, damaged),
          failures: read_records("failure.json", Failure, damaged),
          damaged: damaged.to_a
        )
      end

      #: (Round) -> String
      def round_file(round) = file_of(round.workload, format("round-%03d.json", round.number))

      # Whether the file is part of the run, under any name.
      #: (String) -> bool
      def holds?(file)
        own_files = Dir.glob([PLAN, "workloads/**/*"], base: path)
        own_files.any? { |own_file| File.identical?(File.join(path, own_file), file) }
      end

      # Yields while no other process may write here.
      #: [T] () { () -> T } -> T
      def claim(&writing) = FolderLock.new(self).hold(&writing)

      # Stores a whole run in a new folder.
      #: (Run) -> void
      def create(run)
        claim do
          raise InputError.new("#{path} holds a run already", hint: FolderLock::ADVICE) if started?

          write_run(run, {})
        end
      end

      # Stores a whole run over one that it includes. A round whose file is given is copied, which is far quicker.
      #: (Run, Hash[Round, String]) -> void
      def replace(run, round_files) = claim { write_run(run, round_files) }

      #: (Plan) -> void
      def start(plan)
        System::AtomicFile.write(File.join(path, ".gitignore"), IGNORE_ALL)
        RecordFile.write(plan_file, plan)
      end

      #: () -> void
      def discard = FileUtils.rm_rf([File.join(path, "workloads"), plan_file])

      #: (Pilot) -> void
      def add_pilot(pilot) = RecordFile.write(file_of(pilot.workload, "pilot.json"), pilot)

      #: (Round, ?sync: bool) -> void
      def add_round(round, sync: true) = RecordFile.write(round_file(round), round, sync:)

      #: (Void, Integer) -> void
      def add_void(void, count) = RecordFile.write(file_of(void.workload, "#{RunFolder.void_name(count)}.json"), void)

      #: (Failure) -> void
      def add_failure(failure) = RecordFile.write(file_of(failure.workload, "failure.json"), failure)

      #: (String) -> void
      def forget_failure(workload) = FileUtils.rm_f(file_of(workload, "failure.json"))

      #: (String, String, String) -> void
      def write_log(workload, name, text) = System::AtomicFile.write(file_of(workload, "logs/#{slug(name)}.log"), text)

      private

      #: () -> bot
      def refuse_unstarted
        raise InputError.new("#{path} is not a run folder: it has no #{PLAN}",
          hint: "give the folder that `railgauge run` named")
      end

      # A round that has the samples for `memory_growth` and lacks the reading gets it here.
      #: (Array[String]?) -> Array[Round]
      def read_rounds(damaged)
        # A file manager's "round-003 copy.json" must not count as one more round.
        rounds = read_records("round-*.json", Round, damaged).uniq { |round| [round.workload, round.number] }
        rounds.map do |round|
          next round if round.trials.all? { |trial| trial.collected.empty? }

          round.with(trials: round.trials.map { |trial| Analysis::Memory::Retention.added_to(trial) })
        end
      end

      # The name of a damaged file is added to `damaged`. Without that list, it is an error.
      #: [T] (String, Records::_ValueClass[T], Array[String]?) -> Array[T]
      def read_records(pattern, value_class, damaged)
        Dir.glob("workloads/*/#{pattern}", base: path).sort.filter_map do |file|
          RecordFile.read(File.join(path, file), value_class)
        rescue RecordFile::Damaged
          raise unless damaged

          damaged << file
          nil
        end
      end

      # The plan goes last, since that is what makes it a run.
      #: (Run, Hash[Round, String]) -> void
      def write_run(run, round_files)
        run.pilots.each { |pilot| add_pilot(pilot) }
        run.rounds.each { |round| copy_or_add_round(round, round_files[round]) }
        run.voids.group_by(&:workload).each_value do |voids|
          voids.each_with_index { |void, index| add_void(void, index + 1) }
        end
        run.experiment.workloads.each { |workload| forget_failure(workload.name) }
        run.failures.each { |failure| add_failure(failure) }
        start(run.plan)
      ensure
        discard unless started?
      end

      #: (Round, String?) -> void
      def copy_or_add_round(round, source)
        return add_round(round, sync: false) unless source && File.file?(source)

        System::AtomicFile.open(round_file(round), sync: false) { |file| IO.copy_stream(source, file) }
      end

      #: () -> String
      def plan_file = File.join(path, PLAN)

      #: (String, String) -> String
      def file_of(workload, name) = File.join(path, "workloads", slug(workload), name)

      # Safe on any file system, also one that ignores case.
      #: (String) -> String
      def slug(name)
        plain = name.downcase.gsub(/[^a-z0-9_-]+/, "_")
        return name if plain == name && name.size <= LONGEST_SLUG

        "#{plain[0, LONGEST_SLUG]}.#{System::Cache.key(name)[0, 8]}"
      end
    end
  end
end
