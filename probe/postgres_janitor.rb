# frozen_string_literal: true

# Makes databases on request, and drops them all when its input ends. A request is one line of tab-separated
# `NAME [TEMPLATE [optional]]`, and its answer is "ok" or the server's complaint. This runs in the app's bundle, which
# has the pg gem, and outlives a Railgauge that is killed just long enough.
require "bundler/setup"
require "pg"

# Knows which databases are its own, and drops no other.
class PostgresJanitor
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
  end

  def drop(name)
    end_sessions(name)
    connection.exec("DROP DATABASE IF EXISTS #{connection.quote_ident(name)}")
  end

  def exist?(name)
    connection.exec_params("SELECT 1 FROM pg_database WHERE datname = $1", [name]).ntuples > 0
  end

  def end_sessions(name)
    connection.exec_params("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", [name])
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
