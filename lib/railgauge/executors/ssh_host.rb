# frozen_string_literal: true

require "securerandom"
require "stringio"

module Railgauge
  module Executors
    # One run's folder on one host, and the worker in it. A lock on a file there tells whether that is alive.
    class SshHost
      RESULT = %r{\A\h{16}(\.log|/halt\.json|/workloads/[\w-][\w.-]*/(logs/)?[\w-][\w.-]*)\z} #: Regexp
      PREPARE = 'umask 077; mkdir -p "$1/results" && if [ -e "$1/unpacked" ]; then echo unpacked; fi' #: String
      UNPACK = 'cd "$1" && tar -xzof parcel.tar.gz && rm parcel.tar.gz && touch unpacked' #: String
      # The lock is taken before this returns, and the worker's own children do not inherit it. A login shell finds the user's Ruby.
      START = 'cd "$1" && shift && exec 9> lock && flock -n 9 && { nohup setsid sh -c "$@" < order.json > "results/$2.log" 2>&1 & }' #: String
      HOLD = 'sh -lc "$1" sh "$PWD" "$0" "$2" "$3" 9>&-; rm -f order.json' #: String
      # A session often has no locale, and Bundler then fails on a path beyond ASCII.
      WORK = 'cd "$1" && LANG="${LANG:-C.UTF-8}" exec ruby "$4" "results/$2" "$3"' #: String
      # The state comes first, so that an idle worker's files are all there.
      LOOK = 'cd "$1/results" 2> /dev/null || exit 0; flock -n ../lock true || echo busy; find . -type f' #: String
      STOP = 'cd "$1/results" 2> /dev/null || exit 0; for log in *.log; do touch "${log%.log}$2"; done; flock -w 30 ../lock true; exit 0' #: String

      # @rbs @connection: SshConnection
      # @rbs @inbox: Inbox
      # @rbs @folder: String
      # @rbs @fetched: Hash[String, bool]

      # Hosts may share a home folder, so each has its own within it.
      #: (SshConnection, Inbox) -> void
      def initialize(connection, inbox)
        @connection = connection
        @inbox = inbox
        @folder = ".cache/railgauge/remote/#{inbox.token}-#{System::Cache.key(name)}"
        @fetched = {}
      end

      #: () -> String
      def name = @connection.name

      # Whether it has the files already.
      #: () -> bool
      def prepare = @connection.run(PREPARE, @folder).lines(chomp: true).include?("unpacked")

      #: (String) -> void
      def unpack(tarball)
        @connection.upload(tarball, "#{@folder}/parcel.tar.gz")
        @connection.run(UNPACK, @folder)
      end

      #: (Order) -> void
      def start(order)
        @connection.upload(StringIO.new(Store::RecordFile.text(order).b), "#{@folder}/order.json")
        @connection.run(START, @folder, HOLD, SecureRandom.hex(8), WORK, name, File.join(Parcel::GEM, Worker::PROGRAM))
      end

      # Brings new results to the inbox, and tells whether the worker is alive. Those of one that has ended are deleted there once they are here.
      #: () -> bool
      def fetch
        lines = @connection.run(LOOK, @folder).lines(chomp: true)
        busy = lines.include?("busy")
        files = lines.map { |line| line.delete_prefix("./") }.grep(RESULT)
        # A round comes after its voided attempts.
        files.select { |file| !@fetched[file] || (!busy && file.end_with?(".log")) }.sort.reverse_each do |file|
          System::AtomicFile.write(File.join(@inbox.path, file), @connection.download("#{@folder}/results/#{file}").to_s)
          @fetched[file] = true
        end
        @connection.run('rm -rf "$1"/results/*', @folder) if !busy && files.any?
        busy
      end

      #: () -> void
      def stop = @connection.run(STOP, @folder, Worker::STOP)

      #: () -> void
      def remove = @connection.run('rm -rf "$1"', @folder)
    end
  end
end
