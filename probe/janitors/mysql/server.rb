# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # The janitor's sessions on one server. They are opened when first needed, so that a failure to connect is a
    # request's answer.
    class Server
      SESSIONS = 4
      NO_SUCH_SESSION = 1094
      NOT_ITS_SESSION = 1095

      def initialize
        @sessions = []
      end

      [:rows, :column, :value].each { |name| define_method(name) { |sql| session(0).send(name, sql) } }
      alias_method :run, :rows

      # The rows of each statement. They run side by side.
      def gather(statements)
        return session(0).gather(statements) if statements.size < 2

        shares = statements.each_slice((statements.size / SESSIONS.to_f).ceil).to_a
        threads = shares.each_with_index.map { |share, index| in_thread(session(index), share) }
        threads.map(&:value).flat_map { |outcome| outcome.is_a?(Exception) ? raise(outcome) : outcome }
      end

      # Fills an empty table. Without the checks, MariaDB builds its indexes by sorting.
      def fill(sql)
        run("SET unique_checks = 0")
        run(sql)
        run("SET unique_checks = 1")
      end

      # Yields a session that sees the data as they are now, whatever is written meanwhile.
      def snapshot
        reader = Connection.new
        reader.rows("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        reader.rows("START TRANSACTION WITH CONSISTENT SNAPSHOT")
        yield reader
      ensure
        reader.close if reader
      end

      # The block's thread has sessions of its own.
      def apart
        sessions = Thread.current[:sessions] = []
        yield
      ensure
        sessions.compact.each(&:close)
      end

      # A server ends sessions that have long been idle.
      def revive
        @sessions.compact.each { |each| each.rows("DO 0") }
      rescue Connection.error_class, SystemCallError
        @sessions.compact.each(&:close)
        @sessions = []
      end

      # From another thread.
      def interrupt
        other = Connection.new
        @sessions.compact.each { |each| other.rows("KILL #{each.id}") }
      end

      # The host or the socket's path, the port, and the numeric address. Only mysql2 takes localhost to mean a socket.
      def place
        host, port, socket = Connection::OPTIONS.values_at(:host, :port, :socket)
        own_socket, own_port = rows("SELECT @@socket, @@port").first
        socket ||= ENV["MYSQL_UNIX_PORT"] || own_socket if host == "localhost" && Connection::DRIVER == "mysql2"
        return [File.expand_path(socket), own_port, ""] if socket

        address = Socket.tcp(host, port.to_i) { |probe| probe.remote_address.ip_address }
        [(host == "localhost") ? address : host, port, address]
      end

      def identity
        uuid = rows("SHOW VARIABLES WHERE Variable_name IN ('server_uuid', 'server_uid')")
        (rows("SELECT @@hostname, @@datadir, @@port") + uuid).join(" ")
      end

      # A binary log takes the rows of each copy once more.
      def bytes_of(database)
        tables = "information_schema.TABLES WHERE TABLE_SCHEMA = #{Connection.literal(database)}"
        value("SELECT SUM(DATA_LENGTH * (1 + @@log_bin) + INDEX_LENGTH) FROM #{tables}").to_i
      end

      # Nil for a server in a container, whose paths are its own.
      def data_folder
        host, folder = rows("SELECT @@hostname, @@datadir").first
        folder if host == Socket.gethostname
      end

      def mariadb?
        value("SELECT @@version").include?("MariaDB")
      end

      def databases
        column("SHOW DATABASES")
      end

      def use(database)
        run("USE #{MysqlNames.quote(database)}")
      end

      def drop_database(name)
        end_sessions(name)
        run("DROP DATABASE IF EXISTS #{MysqlNames.quote(name)}")
      end

      # A statement can outlive the program that sent it, and write after the rows were compared.
      def end_sessions(database)
        others = "DB = #{Connection.literal(database)} AND ID <> CONNECTION_ID()"
        ended = column("SELECT ID FROM information_schema.PROCESSLIST WHERE #{others}").select { |id| kill(id) }
        sleep(0.005) while ended.any? && (ended & column("SELECT ID FROM information_schema.PROCESSLIST")).any?
      end

      private

      def session(index)
        (Thread.current[:sessions] || @sessions)[index] ||= Connection.new
      end

      # Gives its error in place of the rows, so that every session is idle again before one is raised.
      def in_thread(connection, statements)
        Thread.new do
          begin # rubocop:disable Style/RedundantBegin
            connection.gather(statements)
          rescue => error
            error
          end
        end
      end

      def kill(id)
        run("KILL #{id}")
      rescue Connection.error_class => error
        raise unless [NO_SUCH_SESSION, NOT_ITS_SESSION].include?(Connection.number_of(error))
      end
    end
  end
end
