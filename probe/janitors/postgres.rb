# frozen_string_literal: true

require_relative "janitor"
require "pg"
%w[server rights settings dump archive].each { |part| require_relative "postgres/#{part}" }

module RailgaugeProbe
  # The janitor of a PostgreSQL server.
  class PostgresJanitor < Janitor
    # A role may be kept from knowing the folder. It then has no row in pg_settings.
    SIZE = "SELECT CASE WHEN has_database_privilege(oid, 'CONNECT') THEN pg_database_size(oid) ELSE 0 END, " \
      "coalesce(nullif(pg_tablespace_location(dattablespace), ''), " \
      "(SELECT setting FROM pg_settings WHERE name = 'data_directory')) FROM pg_database WHERE datname = $1"
    # By autovacuum's usual rule. It would never get to them, since a new database's counters start at zero.
    STALE_TABLES = "SELECT relid::regclass FROM pg_stat_user_tables JOIN pg_class ON oid = relid " \
      "WHERE n_mod_since_analyze > 50 + 0.1 * greatest(reltuples, 0)"

    def initialize(server = PostgresServer.new(ENV["DATABASE_URL"]))
      @server = server
    end

    private

    def servers
      @server.candidates.flatten
    end

    def server
      [*@server.address, *@server.rows("SELECT extract(epoch FROM pg_postmaster_start_time()), current_user").first]
    end

    def size(original)
      @server.rows(SIZE, original).flatten.compact
    end

    def copy(name, original)
      rights = PostgresRights.new(@server, original)
      notes = cloned?(name, original, rights) ? [] : dump(name, original, rights)
      PostgresSettings.new(@server, original).apply_to(name)
      notes
    end

    def create(name, template = nil)
      drop(name)
      return create_empty(name) unless template

      @server.end_sessions(template)
      @server.clone_database(name, template)
      PostgresSettings.new(@server, template).apply_to(name)
    end

    def create_apart(name, template)
      @server.revive
      twin = @server.twin
      lambda do
        begin # rubocop:disable Style/RedundantBegin
          PostgresJanitor.new(twin).send(:create, name, template)
          true
        ensure
          twin.close
        end
      end
    end

    def export(name, file)
      @server.revive
      archive.export(name, file)
    end

    def import(name, template, file)
      drop(name)
      archive.import(name, template, file)
    end

    def archive
      @archive ||= PostgresArchive.new(@server)
    end

    def keep(name, copy)
      @server.revive
      @server.vacate(copy)
      @server.within(copy) do |connection|
        connection.exec(STALE_TABLES).column_values(0).each { |table| connection.exec("VACUUM ANALYZE #{table}") }
      end
      create(name, copy)
    end

    def drop(name)
      @server.revive
      @server.end_sessions(name)
      @server.run("DROP DATABASE IF EXISTS #{@server.quote(name)}")
    end

    def interrupt
      @dump.stop if @dump
      @server.cancel
    end

    def create_empty(name)
      PostgresRights.new(@server, nil).check_creating
      @server.run("CREATE DATABASE #{@server.quote(name)} TEMPLATE template0 ENCODING 'UTF8'")
    end

    # The server's own way is exact, but it wants the database to itself, and would make other sessions wait.
    def cloned?(name, original, rights)
      return false unless rights.owner? && @server.sessions(original).empty?

      rights.check_creating
      @server.clone_database(name, original)
      true
    rescue PG::ObjectInUse
      false
    end

    def dump(name, original, rights)
      rights.check_reading
      @dump = PostgresDump.new(@server, original, rights)
      @dump.restore_as(name)
    end
  end
end

RailgaugeProbe::PostgresJanitor.new.serve
