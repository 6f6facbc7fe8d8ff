# frozen_string_literal: true

require "securerandom"
require "stringio"

module Railgauge
  module Executors
    # One run's folder on one host, and the worker in it.
    class SshHost
      # The only files that are fetched, so that a host can write nowhere but in the inbox.
      RESULT = %r{\A\h{16}(\.log|/halt\.json|/workloads/[\w-][\w.-]*/(logs/)?[\w-][\w.-]*)\z} #: Regexp

      # Within the home folder there.
      attr_reader :folder #: String

      # @rbs @connection: SshConnection
      # @rbs @inbox: Inbox
      # @rbs @may_hold_files: bool
      # @rbs @fetched_files: Hash[String, bool]

      #: (SshConnection, Inbox) -> void
      def initialize(connection, inbox)
        @connection = connection
        @inbox = inbox
        # Hosts may share a home folder, so each has its own within it.
        @folder = ".cache/railgauge/remote/#{inbox.token}-#{System::Cache.key(name)}"
        @fetched_files = {}
        @may_hold_files = inbox.used?
      end

      #: () -> String
      def name = @connection.name

      # Tells whether the parcel is there already.
      #: () -> bool
      def prepare_folder
        lines = run(SshScripts::PREPARE, Withdrawals::PREFIX)
        @may_hold_files = true
        lines.include?("unpacked")
      end

      # Whether this run has sent it anything, now or in an earlier start, that has not been deleted.
      #: () -> bool
      def may_hold_files? = @may_hold_files

      #: (String) -> void
      def unpack(tarball)
        File.open(tarball, "rb") { |file| @connection.upload(file, "#{@folder}/parcel.tar.gz") }
        run(SshScripts::UNPACK)
      end

      #: (Order) -> void
      def start(order)
        @connection.upload(StringIO.new(Store::RecordFile.text(order).b), "#{@folder}/order.json")
        results_name = SecureRandom.hex(8)
        program = File.join(Parcel::GEM, Worker::PROGRAM)
        run(SshScripts::START, SshScripts::HOLD, results_name, SshScripts::WORK, name, program)
      end

      # Brings new results to the inbox, and tells whether the worker is alive. Those of one that has ended are deleted
      # there once they are here.
      #: () -> bool
      def fetch_results
        lines = run(SshScripts::LOOK)
        busy = lines.include?("busy")
        files = lines.map { |line| line.delete_prefix("./") }.grep(RESULT)
        # In reverse, a round comes after its voided attempts.
        files.sort.reverse_each { |file| download(file) if wanted?(file, busy:) }
        run(SshScripts::REMOVE_RESULTS) if !busy && files.any?
        busy
      end

      #: (Array[String]) -> void
      def withdraw(workloads) = run(SshScripts::MARK, *workloads.map { |workload| Withdrawals.file_name(workload) })

      #: () -> void
      def stop_worker = run(SshScripts::STOP, Worker::STOP)

      #: () -> void
      def remove_folder
        run(SshScripts::REMOVE_FOLDER)
        @may_hold_files = false
      end

      private

      # Gives the lines that the script prints.
      #: (String, *String) -> Array[String]
      def run(script, *arguments) = @connection.run(script, @folder, *arguments).lines(chomp: true)

      # A log grows, so it is fetched again when the worker has ended.
      #: (String, busy: bool) -> bool
      def wanted?(file, busy:)
        return true unless @fetched_files[file]

        !busy && file.end_with?(".log")
      end

      #: (String) -> void
      def download(file)
        System::AtomicFile.write(File.join(@inbox.path, file), @connection.download("#{@folder}/results/#{file}"))
        @fetched_files[file] = true
      end
    end
  end
end
