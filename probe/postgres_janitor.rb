# frozen_string_literal: true

# Makes databases on request, one tab-separated `NAME [TEMPLATE [optional]]` a line, and drops them all when its input ends.
# It runs in the app's bundle, which has the pg gem, and outlives a Railgauge that is killed just long enough.
require "bundler/setup"
require "pg"

$stdout.sync = true
%w[INT HUP TERM].each { |signal| trap(signal, "IGNORE") }

def vacate(connection, name)
  connection.exec_params("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", [name])
end

def drop(connection, name)
  vacate(connection, name)
  connection.exec("DROP DATABASE IF EXISTS #{connection.quote_ident(name)}")
end

made = []
connection = nil
begin
  $stdin.each_line do |line|
    name, template, optional = line.chomp.split("\t")
    begin
      connection ||= PG.connect(ENV["DATABASE_URL"]).tap { |opened| opened.set_notice_processor {} }
      drop(connection, name) if made.delete(name)
      template = nil if optional && connection.exec_params("SELECT 1 FROM pg_database WHERE datname = $1", [template]).ntuples.zero?
      vacate(connection, template) if made.include?(template)
      source = template ? "TEMPLATE #{connection.quote_ident(template)}" : "TEMPLATE template0 ENCODING 'UTF8'"
      connection.exec("CREATE DATABASE #{connection.quote_ident(name)} #{source}")
      made << name
      puts "ok"
    rescue PG::Error => error
      puts error.message.gsub(/\s+/, " ")
    end
  end
ensure
  made.each { |name| drop(connection, name) }
end
