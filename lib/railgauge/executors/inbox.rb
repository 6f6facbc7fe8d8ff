# frozen_string_literal: true

require "fileutils"
require "securerandom"

module Railgauge
  module Executors
    # The part of a run folder where workers' results arrive, each worker's as a small run folder. What is stored
    # already is passed over.
    class Inbox
      TOKEN_FILE = "token" #: String
      TOKEN = /\Arailgauge-\h{16}\z/ #: Regexp
      LOG_LINES = 10 #: Integer

      attr_reader :path #: String

      # @rbs @journal: Store::Journal
      # @rbs @seen_files: Hash[String, bool]
      # @rbs @disregarded: Array[String]
      # @rbs @token: String?

      #: (Store::Journal) -> void
      def initialize(journal)
        @journal = journal
        # Workers of an earlier start may still be writing for another experiment or other code.
        plan_key = System::Cache.key(*journal.run.plan.fingerprints.sort)
        @path = File.join(File.realpath(journal.path), Store::RunFolder::INBOX, plan_key)
        @seen_files = {}
        @disregarded = []
      end

      #: () -> Run
      def run = @journal.run

      # The name of this run's jobs and remote folders.
      #: () -> String
      def token
        @token ||= used? ? stored_token : "railgauge-#{SecureRandom.hex(8)}"
      end

      # Whether work has been handed out.
      #: () -> bool
      def used? = File.file?(token_file)

      # The token is on disk before any job or remote folder exists, so that none can be lost.
      #: () -> void
      def mark_used = System::AtomicFile.write(token_file, token)

      # Stores what is new, and yields if that has a round. Raises the error that has ended a worker.
      #: () ?{ () -> void } -> void
      def collect
        round_count = run.rounds.size
        each_new("workloads/*/pilot.json", Pilot) { |pilot, delivery| delivery.store_pilot(pilot) }
        each_new("workloads/*/round-*.json", Round) { |round, delivery| delivery.store_round(round) }
        each_new("workloads/*/failure.json", Failure) { |failure, delivery| delivery.store_failure(failure) }
        yield if block_given? && run.rounds.size > round_count
        each_new(Worker::HALT, Halt) { |halt, _delivery| raise halt.error }
      end

      # Passes over the workers whose folders' paths begin like this. One that is cancelled may take that for an error.
      #: (String) -> void
      def disregard(prefix) = @disregarded << prefix

      # Stores the last results after the work was stopped. The errors that came with them are no news to a later try.
      #: () -> void
      def salvage
        FileUtils.rm_f(files("*/#{Worker::HALT}"))
        collect
        clear
      end

      # The end of the latest log of a worker itself.
      #: () -> String?
      def log_tail
        latest = files("*.log").max_by { |file| File.mtime(file) }
        return unless latest

        last_lines = File.binread(latest).lines.last(LOG_LINES)
        System::Utf8.scrubbed(last_lines.join).rstrip
      end

      # Deletes all but the token.
      #: () -> void
      def clear
        FileUtils.rm_rf(files("*") - [token_file])
        @seen_files.clear
      end

      # Deletes the inboxes of all plans.
      #: () -> void
      def close = FileUtils.rm_rf(File.dirname(path))

      private

      #: () -> String
      def token_file = File.join(path, TOKEN_FILE)

      #: () -> String
      def stored_token
        token = File.read(token_file)
        raise Store::RecordFile.damaged(token_file) unless token.b.match?(TOKEN)

        token
      end

      #: (String) -> Array[String]
      def files(pattern) = Dir.glob(pattern, base: path).sort.map { |file| File.join(path, file) }

      # Looks in every worker's folder. A file that a dying host left damaged is a round that did not finish.
      #: [T] (String, Store::Records::_ValueClass[T]) { (T, Delivery) -> void } -> void
      def each_new(pattern, value_class)
        files("*/#{pattern}").each do |file|
          next if @seen_files[file] || file.start_with?(*@disregarded)

          yield Store::RecordFile.read(file, value_class), Delivery.new(File.dirname(file), @journal)
          @seen_files[file] = true
        rescue Store::RecordFile::Damaged
          @seen_files[file] = true
        end
      end
    end
  end
end
