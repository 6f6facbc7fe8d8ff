# frozen_string_literal: true

module RailgaugeProbe
  # The server and database that libpq would choose for a connection string, with its variables and service files.
  class PostgresTarget
    # One `name=value` or `name='value'` of a connection string.
    KEYWORD = /(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|(\S*))/m
    URL = %r{\Apostgres(?:ql)?://(?:([^:@/]*)(?::([^@/]*))?@)?([^/?]*)/?([^?]*)\??(.*)\z}m
    SERVER = /\A(\[[^\]]*\]|[^:]*):?(\d*)/
    URL_PARTS = %w[user password host port dbname].freeze
    SOCKET_FOLDERS = %w[/var/run/postgresql /run/postgresql /tmp].freeze
    USUAL_PORT = "5432"
    ENV_LOCK = Mutex.new

    # By libpq's keywords.
    attr_reader :fields

    def initialize(connection)
      @connection = connection
      written = url? ? fields_of_url : fields_of_keywords
      @fields = defaults(written["service"]).merge(written.reject { |_name, value| value.empty? })
      @fields["dbname"] ||= @fields["user"].to_s
    end

    def database
      fields["dbname"]
    end

    def database=(name)
      fields["dbname"] = name
    end

    def key
      fields.values_at("host", "port", "dbname").join("|")
    end

    def replication?
      fields.key?("replication")
    end

    # The host and port of each that it may dial.
    def servers
      hosts.each_with_index.map { |host, index| [host, ports[index] || ports.first] }
    end

    # The same, as "host:port" or a socket's path.
    def addresses
      servers.flat_map do |host, port|
        folders = host.empty? ? SOCKET_FOLDERS : [host].grep(%r{\A/})
        folders.empty? ? "#{host}:#{port}" : folders.map { |folder| "#{folder}/.s.PGSQL.#{port}" }
      end
    end

    # With the numeric address, since a trial may not be able to look the name up.
    def leading_to(copy)
      with("dbname" => copy.name, "host" => copy.host, "hostaddr" => copy.address, "port" => copy.port)
    end

    # The same connection string, in which the last of each keyword wins.
    def with(keywords)
      return [@connection, *keywords.map { |name, value| "#{name}=#{quote(value)}" }].join(" ") unless url?

      query = keywords.map { |name, value| "#{name}=#{escape(value)}" }.join("&")
      @connection + (@connection.include?("?") ? "&" : "?") + query
    end

    private

    # The pg gem hands a URL on as it is before version 1.4.
    def url?
      @connection =~ URL
    end

    def hosts
      listed = (fields["hostaddr"] || fields["host"]).to_s.split(",")
      listed.empty? ? [""] : listed
    end

    def ports
      listed = fields["port"].to_s.split(",").map { |port| port.empty? ? USUAL_PORT : port }
      listed.empty? ? [USUAL_PORT] : listed
    end

    def fields_of_keywords
      written = {}
      @connection.scan(KEYWORD) { |name, quoted, bare| written[name] = bare || quoted.gsub(/\\(.)/m, '\1') }
      written
    end

    def fields_of_url
      user, password, authority, path, query = URL.match(@connection).captures
      hosts, ports = authority.split(",").map { |server| SERVER.match(server).captures }.transpose
      parts = [user, password, Array(hosts).join(","), Array(ports).join(","), path]
      pairs = URL_PARTS.zip(parts) + query.split("&").map { |option| option.split("=", 2) }
      pairs.each_with_object({}) { |(name, value), written| written[name] = unescape(value.to_s.delete("[]")) }
    end

    def defaults(service)
      options = service ? with_service(service) { ::PG::Connection.conndefaults } : ::PG::Connection.conndefaults
      given = options.reject { |option| option[:val].to_s.empty? }
      given.each_with_object({}) { |option, found| found[option[:keyword]] = option[:val].b.force_encoding("UTF-8") }
    end

    # Short of connecting, libpq reads a service's file only for this variable.
    def with_service(service)
      ENV_LOCK.synchronize { with_variable("PGSERVICE", service) { yield } }
    end

    def with_variable(name, value)
      before = ENV[name]
      ENV[name] = value
      yield
    ensure
      ENV[name] = before
    end

    def quote(value)
      "'" + value.gsub(/[\\']/) { |mark| "\\#{mark}" } + "'"
    end

    def escape(value)
      value.b.gsub(/[^\w.]/n) { |byte| format("%%%02X", byte.ord) }
    end

    def unescape(text)
      text.b.gsub(/%\h\h/n) { |code| code[1, 2].hex.chr }.force_encoding("UTF-8")
    end
  end
end
