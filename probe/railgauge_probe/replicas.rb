# frozen_string_literal: true

require_relative "user_servers"

module RailgaugeProbe
  # Gives each of Active Record's replicas the address of its writer. A copy of its own would miss the trial's writes.
  class Replicas
    # The settings that say where a database is, and how to get in. A replica keeps its others, such as `pool`.
    ADDRESS = /\A(adapter|url|database|dbname|host|hostaddr|port|socket|service|user(name)?|pass(word|file)|ssl.*)\z/
    # A name that is made of these alone says nothing of its writer.
    PLAIN_WORD = /\A(replica|read(er|ing|only)?|only|ro|follower|standby|secondary|primary|db)?\d*\z/

    def initialize(configurations, environment)
      @entries = configurations.configurations.select { |entry| entry.env_name == environment }
    end

    # Before any model has said which belong together. `written` has each entry's settings in database.yml.
    def pair_by_settings(written)
      replicas, writers = @entries.partition(&:replica?)
      replicas.each do |replica|
        writer = by_name(replica, writers) || by_database(replica, writers, written)
        follow(replica, writer) if writer
      end
    end

    # As `connects_to` gives them: an entry's name for each role.
    def pair_by_roles(names, writing, reading)
      writer = named(names[writing])
      return unless writer

      names.each do |role, name|
        entry = named(name)
        follow(entry, writer) if entry && !entry.equal?(writer) && (entry.replica? || role == reading)
      end
    end

    private

    def named(name)
      @entries.find { |entry| name_of(entry) == name.to_s }
    end

    def by_name(replica, writers)
      name = name_of(replica)
      within = writers.select { |writer| "_#{name}_".include?("_#{name_of(writer)}_") }
      return within.max_by { |writer| name_of(writer).size } if within.any?

      writers.first if name.split("_").all? { |word| word =~ PLAIN_WORD }
    end

    # As written, since DATABASE_URL changes the writer's alone.
    def by_database(replica, writers, written)
      database_of = ->(entry) { written.fetch(name_of(entry), {})["database"] }
      writers.find { |writer| database_of.call(writer) == database_of.call(replica) } if database_of.call(replica)
    end

    def follow(replica, writer)
      return if shared?(replica, writer)

      own = settings_of(replica).reject { |key, _value| key =~ ADDRESS }
      address = settings_of(writer).select { |key, _value| key =~ ADDRESS }
      replica.instance_variable_set(variable_of(replica), own.merge(address).freeze)
    end

    # An experiment that shares its database may have opened a real replica of that too.
    def shared?(replica, writer)
      own, writers = [replica, writer].map do |entry|
        UserServers.address(*settings_of(entry).values_at(*symbols?(entry) ? [:host, :port] : %w[host port]))
      end
      own != writers && UserServers.database?([own])
    end

    def name_of(entry)
      (symbols?(entry) ? entry.name : entry.spec_name).to_s
    end

    def settings_of(entry)
      entry.instance_variable_get(variable_of(entry))
    end

    def variable_of(entry)
      symbols?(entry) ? :@configuration_hash : :@config
    end

    # Rails 6.0 has other names, and strings for keys.
    def symbols?(entry)
      entry.respond_to?(:configuration_hash)
    end
  end
end
