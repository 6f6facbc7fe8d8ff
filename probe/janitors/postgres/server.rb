# frozen_string_literal: true

require "socket"
require_relative "../../railgauge_probe/postgres_target"

module RailgaugeProbe
  # The janitor's connection to a PostgreSQL server. It is opened when it is first needed.
  class PostgresServer
    PATIENCE_SECONDS = 10
    POLL_SECONDS = 0.01
    # The role's own limits are meant for the app.
    NO_LIMITS = "SELECT set_config(name, '0', false) FROM pg_settings WHERE name IN ('statement_timeout', " \
      "'lock_timeout', 'transaction_timeout', 'idle_session_timeout', 'default_transaction_read_only')"
    # An autovacuum worker has no user. The server ends it when it is in the way.
    SESSIONS = "FROM pg_stat_activity WHERE datname = $1 AND usename IS NOT NULL AND pid <> pg_backend_pid()"
    MAY_END = "(usename = session_user OR current_setting('is_superuser') = 'on')"

    # `place` has libpq's keywords for the one among the URL's servers that it must reach.
    def initialize(url, place = {})
      @url = url
      @place = place
    end

    def candidates
      target.servers
    end

    # The host, the port and, unless it is a socket, the numeric address.
    def address
      peer = socket.remote_address
      [connection.host, connection.port, peer.ip? ? peer.ip_address : ""]
    end

    def major_version
      connection.server_version / 10_000
    end

    def superuser?
      value("SHOW is_superuser") == "on"
    end

    def run(sql)
      connection.exec(sql)
    rescue PG::DiskFull => error
      raise Janitor.disk_full(error.result.error_field(PG::PG_DIAG_MESSAGE_PRIMARY))
    end

    def rows(sql, *values)
      connection.exec_params(sql, values).values
    end

    def value(sql, *values)
      rows(sql, *values).flatten.first
    end

    def quote(name)
      connection.quote_ident(name)
    end

    def literal(text)
      connection.escape_literal(text)
    end

    # The newer strategy goes through the log and the buffers, which the server then writes out during the trial.
    def clone_database(name, template)
      strategy = (major_version >= 15) ? " STRATEGY FILE_COPY" : ""
      run("CREATE DATABASE #{quote(name)} TEMPLATE #{quote(template)}#{strategy}")
    end

    # Each as the user would know it.
    def sessions(database)
      rows("SELECT coalesce(nullif(application_name, ''), usename), pid #{SESSIONS}", database)
        .map { |program, pid| "#{program} (#{pid})" }
    end

    # Only ever for one of the janitor's own databases.
    def end_sessions(database)
      rows("SELECT pg_terminate_backend(pid) #{SESSIONS} AND #{MAY_END}", database)
    end

    # A session hands in its counts of changed rows as it ends.
    def vacate(database)
      (PATIENCE_SECONDS / POLL_SECONDS).to_i.times do
        break if end_sessions(database).empty?

        sleep(POLL_SECONDS)
      end
    end

    # Yields a connection to another database of the same server.
    def within(database)
      host, port, numeric = address
      other = @other = connect("dbname" => database, "host" => host, "hostaddr" => numeric, "port" => port.to_s)
      yield other
    ensure
      @other = nil
      other.close if other
    end

    # Those that lead libpq's programs here. A service's file would outrank them.
    def variables
      host, port, numeric = address
      given = connection.conninfo.select { |option| option[:envvar] && !option[:val].to_s.empty? }
      same = given.each_with_object({}) { |option, found| found[option[:envvar]] = option[:val] }
      same.merge("PGHOST" => host, "PGHOSTADDR" => numeric, "PGPORT" => port.to_s, "PGSERVICE" => nil)
    end

    # A firewall or a restart may have ended the connection since it was last used.
    def revive
      run("")
    rescue PG::Error
      @connection = nil
    end

    # With a connection of its own to the same server.
    def twin
      host, port, numeric = address
      PostgresServer.new(@url, "host" => host, "hostaddr" => numeric, "port" => port.to_s)
    end

    def close
      @connection.close if @connection
    end

    def cancel
      [@connection, @other].compact.each(&:cancel)
    end

    private

    def target
      @target ||= PostgresTarget.new(PG::Connection.parse_connect_args(@url))
    end

    def socket
      Socket.for_fd(connection.socket_io.fileno).tap { |same| same.autoclose = false }
    end

    # A role may be let into its own database alone.
    def connection
      @connection ||= begin
        connect("dbname" => "postgres")
      rescue PG::ConnectionBad => error
        (error.message.b =~ /\bpostgres\b/) ? connect({}) : raise
      end
    end

    def connect(keywords)
      own = {"application_name" => "railgauge", "connect_timeout" => PATIENCE_SECONDS.to_s}
      opened = PG.connect(target.with(own.merge(@place).merge(keywords)))
      opened.set_notice_processor {}
      opened.exec(NO_LIMITS)
      opened
    end
  end
end
