# frozen_string_literal: true

# Makes databases on request, and drops them all when its input ends. A request is one line of tab-separated
# `NAME [TEMPLATE [optional]]`, and its answer is "ok" or the server's complaint. `address` asks where the server is.
# This runs in the program's bundle, which has the pg gem, and outlives a Railgauge that is killed just long enough.
require "bundler/setup" if ENV["BUNDLE_GEMFILE"]
require "pg"

# Knows which databases are its own, and drops no other.
class PostgresJanitor
  # What ALTER DATABASE and ALTER ROLE IN DATABASE have set, which CREATE DATABASE leaves behind.
  SETTINGS = "SELECT rolname, rolname = session_user, unnest(setconfig) FROM pg_db_role_setting " \
    "JOIN pg_database ON pg_database.oid = setdatabase LEFT JOIN pg_roles ON pg_roles.oid = setrole WHERE datname = $1"
  # Each item of these must be quoted apart.
  LISTS = /\A(search_path|temp_tablespaces|\w+_preload_libraries)\z/
  LIST_ITEM = /"((?:[^"]|"")*)"|([^,\s]+)/

  def initialize
    @made = []
  end

  def serve(requests)
    requests.each_line { |line| puts answer(line.chomp) }
  ensure
    @made.each { |name| drop(name) }
  end

  private

  def answer(request)
    return ["ok", connection.host, connection.port].join("\t") if request == "address"

    name, template, optional = request.split("\t")
    drop(name) if @made.delete(name)
    template = nil if optional && !exist?(template)
    create(name, template)
    "ok"
  rescue PG::Error => error
    error.message.gsub(/\s+/, " ")
  end

  # A database that is in use cannot be copied, but the user's own sessions are never ended.
  def create(name, template)
    end_sessions(template) if @made.include?(template)
    source = template ? connection.quote_ident(template) : "template0 ENCODING 'UTF8'"
    connection.exec("CREATE DATABASE #{connection.quote_ident(name)} TEMPLATE #{source}")
    @made << name
    copy_settings(template, name) if template
  end

  # Another role's settings are not the app's, and those of the server's log change nothing that it sees.
  def copy_settings(template, name)
    connection.exec_params(SETTINGS, [template]).values.each do |role, own_role, setting|
      variable, value = setting.split("=", 2)
      needed = (role.nil? || own_role == "t") && !variable.start_with?("log_")
      alter(name, role, "SET #{quoted_variable(variable)} = #{quoted_value(variable, value)}", needed)
    end
  end

  def alter(name, role, change, needed)
    database = "DATABASE #{connection.quote_ident(name)}"
    subject = role ? "ROLE #{connection.quote_ident(role)} IN #{database}" : database
    connection.exec("ALTER #{subject} #{change}")
  rescue PG::InsufficientPrivilege
    raise if needed
  end

  def quoted_variable(variable)
    variable.split(".").map { |part| connection.quote_ident(part) }.join(".")
  end

  def quoted_value(variable, value)
    items = (variable =~ LISTS) ? value.scan(LIST_ITEM).map { |quoted, bare| bare || quoted.gsub('""', '"') } : []
    (items.empty? ? [value] : items).map { |item| connection.escape_literal(item) }.join(", ")
  end

  def drop(name)
    end_sessions(name)
    connection.exec("DROP DATABASE IF EXISTS #{connection.quote_ident(name)}")
  end

  def exist?(name)
    connection.exec_params("SELECT 1 FROM pg_database WHERE datname = $1", [name]).ntuples > 0
  end

  # An autovacuum worker has no user, and only a superuser may end it. The server does that itself.
  def end_sessions(name)
    sessions = "pg_stat_activity WHERE datname = $1 AND usename IS NOT NULL"
    connection.exec_params("SELECT pg_terminate_backend(pid) FROM #{sessions}", [name])
  end

  # Opened for the first request, so that a failure to connect is that request's answer.
  def connection
    @connection ||= connect
  end

  def connect
    opened = PG.connect(ENV["DATABASE_URL"])
    opened.set_notice_processor {}
    opened
  end
end

$stdout.sync = true
%w[INT HUP TERM].each { |signal| trap(signal, "IGNORE") }
PostgresJanitor.new.serve($stdin)
