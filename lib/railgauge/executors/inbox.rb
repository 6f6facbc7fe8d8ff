# frozen_string_literal: true

require "fileutils"
require "securerandom"

module Railgauge
  module Executors
    # The part of a run folder where workers' results arrive, each worker's as a small run folder. What is stored already is passed over.
    class Inbox
      attr_reader :path #: String

      # @rbs @journal: Store::Journal
      # @rbs @seen: Hash[String, bool]
      # @rbs @token: String?

      # Workers of an earlier start may still be writing for another experiment or other code, so each plan has a folder of its own.
      #: (Store::Journal) -> void
      def initialize(journal)
        @journal = journal
        @path = File.join(File.realpath(journal.path), Store::RunFolder::INBOX, System::Cache.key(*journal.run.plan.fingerprints.sort))
        @seen = {}
      end

      #: () -> Run
      def run = @journal.run

      # Whether work has been handed out.
      #: () -> bool
      def used? = File.file?(token_file)

      # The name of this run's jobs and remote folders. It is on disk before any of them exists, so that none can be lost.
      #: () -> String
      def token = @token ||= used? ? File.read(token_file)[/\Arailgauge-\h{16}\z/] || raise(Store::RecordFile.damaged(token_file)) : "railgauge-#{SecureRandom.hex(8)}"

      #: () -> void
      def use = System::AtomicFile.write(token_file, token)

      # Stores what is new, and yields if that has a round. Raises the error that has ended a worker.
      #: () ?{ () -> void } -> void
      def collect
        before = run.rounds.size
        fresh("workloads/*/pilot.json", Pilot) { |pilot, file| take(file, pilot.workload, 0) { @journal.add_pilot(pilot) } unless run.pilot_of(pilot.workload) }
        fresh("workloads/*/round-*.json", Round) { |round, file| take(file, round.workload, round.number) { @journal.add_round(round) } if lacking?(round) }
        fresh("workloads/*/failure.json", Failure) { |failure, file| take(file, failure.workload, nil) { @journal.add_failure(failure.workload, failure.cause) } unless run.failure_of(failure.workload) }
        yield if block_given? && run.rounds.size > before
        fresh(Worker::HALT, Halt) { |halt, _| raise halt.error }
      end

      # Stores the last results after the work was stopped. The errors that came with them are no news to a later try.
      #: () -> void
      def salvage
        FileUtils.rm_f(files(Worker::HALT))
        collect
        clear
      end

      # The end of the latest log of a worker itself.
      #: () -> String?
      def log = Dir.glob("*.log", base: path).map { |name| File.join(path, name) }.max_by { |file| File.mtime(file) }&.then { |file| File.binread(file).lines.last(10).join.force_encoding("UTF-8").scrub.rstrip }

      #: () -> void
      def clear
        FileUtils.rm_rf((Dir.glob("*", base: path) - [File.basename(token_file)]).map { |name| File.join(path, name) })
        @seen.clear
      end

      #: () -> void
      def close = FileUtils.rm_rf(File.dirname(path))

      private

      #: () -> String
      def token_file = File.join(path, "token")

      #: (String) -> Array[String]
      def files(pattern) = Dir.glob("*/#{pattern}", base: path).sort.map { |file| File.join(path, file) }

      # A file that a dying host left damaged is a round that did not finish.
      #: (String, untyped) { (untyped, String) -> void } -> void
      def fresh(pattern, type)
        files(pattern).reject { |file| @seen[file] }.each do |file|
          yield Store::RecordFile.read(file, type), file
          @seen[file] = true
        rescue Store::RecordFile::Damaged
          @seen[file] = true
        end
      end

      #: (Round) -> bool
      def lacking?(round) = run.rounds.none? { |stored| stored.number == round.number && stored.workload == round.workload }

      # With a result come its voided attempts and its logs. A failure, which has no number, brings the attempts of all that did not pass.
      #: (String, String, Integer?) { () -> void } -> void
      def take(file, workload, number)
        folder = File.dirname(file)
        logs = Dir.glob("logs/*.log", base: folder).to_h { |name| [File.basename(name, ".log"), File.binread(File.join(folder, name))] }
        stored = run.voids_of(workload).tally
        Dir.glob("void-*.json", base: folder).sort.each do |name|
          void = Store::RecordFile.read(File.join(folder, name), Void)
          next if (number && void.number != number) || (stored[void] = stored.fetch(void, 0) - 1) >= 0

          @journal.add_void(void, logs: {void.variant.to_s => logs.fetch(File.basename(name, ".json"), "")})
        end
        yield
        @journal.write_logs(workload, logs.reject { |name, _| name.match?(/\Avoid-\d+\z/) })
      end
    end
  end
end
