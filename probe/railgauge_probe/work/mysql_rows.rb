# frozen_string_literal: true

require_relative "../database_copies"
require_relative "mysql/watch"

module RailgaugeProbe
  module Work
    # Sees the rows that are written to a trial's own copy of a MySQL database, by comparing snapshots of it. Triggers
    # would miss what foreign keys cascade, and a server with a binary log denies them to an ordinary role.
    module MysqlRows
      COPIES = DatabaseCopies.of("MySQL")
      # By the name of each copy: the app's client class, and the options that it gave.
      LOGINS = {}
      # By process and name.
      WATCHES = {}

      ["Mysql2::Client", "Trilogy"].each do |client|
        Guards.wrap(client, :initialize) do |original, arguments, _block|
          result = original.call(*arguments)
          Work.watching_rows { adopt(Guards.loaded_constant(client), arguments.first || {}) }
          result
        end
      end

      def self.adopt(client, given)
        options = given.each_with_object({}) { |(key, value), by_symbol| by_symbol[key.to_sym] = value }
        database = options[:database] || options[:dbname] || options[:db]
        # A connection that names none may turn to any.
        names = database ? [copy_named(database)].compact : COPIES.map(&:name).uniq
        (names - LOGINS.keys).each do |name|
          LOGINS[name] = [client, options.merge(database: name)]
          watch_of(name) if Work.armed?
        end
      end

      def self.report
        LOGINS.keys.each { |name| Work.watching_rows { watch_of(name).note_changes } }
      end

      def self.sees?(database, table)
        name = copy_named(database)
        LOGINS.key?(name) && watch_of(name).sees?(table)
      end

      def self.copy_named(database)
        copy = DatabaseCopies.named(database.to_s, COPIES)
        copy.name if copy
      end

      def self.watch_of(name)
        WATCHES[[Process.pid, name]] ||= Mysql::Watch.new(name) { Mysql::Snapshot.new(*LOGINS[name]) }
      end

      SOURCES << self
    end
  end
end
