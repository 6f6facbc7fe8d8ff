# frozen_string_literal: true

require_relative "database_copies"
require_relative "mysql_names"
require_relative "user_servers"

module RailgaugeProbe
  # The server and database that mysql2 or trilogy would choose for its options.
  class MysqlTarget
    SYNONYMS = {user: :username, pass: :password, hostname: :host, sock: :socket, dbname: :database, db: :database}
    # What the janitor needs to connect as the app does.
    LOGIN = /\A(?:host|port|socket|username|password|database|ssl\w*|default_\w+|\w+_public_key|\w+_plugin)\z/
    USUAL_PORT = 3306
    TRILOGY_SOCKET = "/tmp/mysql.sock"

    attr_reader :driver, :options

    def initialize(driver, given)
      @driver = driver
      @options = given.each_with_object({}) { |(key, value), by_symbol| by_symbol[key.to_sym] = value }
      SYNONYMS.each { |old, name| @options[name] ||= @options.delete(old) if @options.key?(old) } unless trilogy?
    end

    def database
      nameless? ? "" : DatabaseCopies.as_meant(options[:database].to_s)
    end

    # Whether it names no database of the user's.
    def nameless?
      options[:database].to_s.empty? || options[:database].to_s =~ MysqlNames::SYSTEM
    end

    # A socket's is its path. For mysql2, localhost is the socket that its library was built for.
    def host
      named = options[:host].to_s
      socket = options[:socket].to_s
      socket = TRILOGY_SOCKET if trilogy? && socket.empty?
      by_socket = named.empty? || (named == "localhost" && !trilogy?)
      return named unless by_socket

      socket.empty? ? "localhost" : File.expand_path(socket)
    end

    def port
      ((options[:port].to_i > 0) ? options[:port].to_i : USUAL_PORT).to_s
    end

    def address
      host.start_with?("/") ? host : UserServers.address(host, port)
    end

    def key
      [host, port, database].join("|")
    end

    def fields
      spelt = options.merge(server(host, port)).merge(database: database)
      login = spelt.select { |name, value| value && name.to_s =~ LOGIN }
      login.each_with_object("adapter" => driver) { |(name, value), texts| texts[name.to_s] = value.to_s }
    end

    def with(changes)
      MysqlTarget.new(driver, options.merge(changes))
    end

    # With the copy's server, whichever the app's settings name. A trial can look up only the names in `allow`.
    def leading_to(copy)
      changes = server((copy.remote? || copy.address.empty?) ? copy.host : copy.address, copy.port)
      changes[:database] = copy.name unless nameless?
      changes[:password] = ENV["MYSQL_PWD"] if password_from_variable?(copy)
      with(changes)
    end

    private

    def trilogy?
      driver == "trilogy"
    end

    # Where DATABASE_URL has none, Rails would take production's from database.yml.
    def password_from_variable?(copy)
      return false unless ENV["MYSQL_PWD"]

      options[:password].nil? || (copy.key == "DATABASE_URL" && ENV["DATABASE_URL"].to_s !~ %r{//[^/@]*:[^/]*@})
    end

    def server(host, port)
      by_socket = host.start_with?("/")
      {host: by_socket ? nil : host, socket: by_socket ? host : nil, port: port.to_i}
    end
  end
end
