# frozen_string_literal: true

require "socket"
require_relative "janitor"
require_relative "../railgauge_probe/mysql_names"

module RailgaugeProbe
  # MySQL has no template databases. So a template here is a database that holds the rows, and a copy is compared with
  # it and mended before each trial.
  class MysqlJanitor < Janitor
    # The server's numbers for errors.
    DISK_FULL = [3, 1021, 1114].freeze
    EXPLAINED = {
      1205 => [Hindered, "another session holds LOCK TABLES on it or is altering it. An open transaction does no harm"],
      1665 => [Refused, "start the server with `--binlog-format=ROW`, so that it can be read without locks"]
    }.freeze

    def initialize
      @server = Server.new
      @templates = {}
      @copies = {}
    end

    private

    def servers
      [Connection::OPTIONS[:host], Connection::OPTIONS[:port]]
    end

    def server
      asking { [*@server.place, @server.identity, @server.value("SELECT CURRENT_USER()")] }
    end

    # A role sees no database that it has no rights on, so one that `setup` will not fill may only seem to be missing.
    def size(original)
      asking do
        next [@server.bytes_of(original), *@server.data_folder] if @server.databases.include?(original.b)

        Rights.new(@server).check_reading(original.b) unless Connection::OPTIONS[:may_start_empty]
        []
      end
    end

    def copy(name, original)
      asking do
        Rights.new(@server).check(name, original.b)
        (@templates[name] = Template.new(@server, name, original.b)).notes
      end
    end

    def create(name, template = nil)
      asking do
        next (@copies[name] ||= Copy.new(@server, name)).restore(@templates.fetch(template)) if template

        Rights.new(@server).check(name, nil)
        @templates[name] = Template.new(@server, name, nil)
      end
    end

    def create_apart(name, template)
      copy = @copies[name] ||= Copy.new(@server, name)
      -> { @server.apart { copy.restore(@templates.fetch(template)) } }
    end

    # Each template takes its rows and statistics anew, so no copy is worn.
    def export(name, file)
      asking do
        @server.end_sessions(name)
        false if Archive.new(@server).export(name, file)
      end
    end

    def import(name, _template, file)
      drop(name)
      @copies.delete(name)
      asking { Archive.new(@server).import(name, file) }
      true
    end

    def keep(name, copy)
      asking do
        @server.end_sessions(copy)
        @templates[name] = Template.new(@server, name, copy)
      end
    end

    def drop(name)
      asking { @server.drop_database(name) if @server.databases.include?(name) }
    end

    def interrupt
      @server.interrupt
    end

    def asking
      @server.revive
      yield
    rescue Connection.error_class => error
      number = Connection.number_of(error)
      raise Janitor.disk_full(error.message) if DISK_FULL.include?(number) || error.message =~ /\berr(or|no):? 28\b/i

      kind, hint = EXPLAINED[number]
      raise kind ? kind.new(error.message, hint) : error
    end
  end
end

%w[connection server rights table program schema extent difference template statistics copy archive].each do |part|
  require_relative "mysql/#{part}"
end
RailgaugeProbe::MysqlJanitor.new.serve
