# frozen_string_literal: true

module RailgaugeProbe
  # Finds what the role lacks to copy one database, and refuses with the statements that grant it.
  class PostgresRights
    # What the role may not do, and the statement that lets it.
    Lack = Struct.new(:deed, :statement)

    CREATES = "SELECT rolsuper OR rolcreatedb FROM pg_roles WHERE rolname = current_user"
    OWNS = "SELECT datistemplate OR pg_has_role(datdba, 'USAGE') FROM pg_database WHERE datname = $1"
    # Those whose rows pg_dump reads.
    RELATIONS = "FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind IN ('r', 'p', 'S') " \
      "AND nspname !~ '^pg_' AND nspname <> 'information_schema' AND NOT EXISTS " \
      "(SELECT 1 FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')"
    CLOSED_SCHEMAS = "SELECT DISTINCT quote_ident(nspname) #{RELATIONS} " \
      "AND NOT has_schema_privilege(n.oid, 'USAGE') ORDER BY 1"
    UNREADABLE = "SELECT CASE relkind WHEN 'S' THEN 'SEQUENCES' ELSE 'TABLES' END, quote_ident(nspname), " \
      "min(relname::text) #{RELATIONS} AND NOT has_table_privilege(c.oid, 'SELECT') GROUP BY 1, 2 ORDER BY 2, 1 DESC"
    FILTERED = "SELECT relname #{RELATIONS} AND row_security_active(c.oid) ORDER BY 1 LIMIT 1"

    def initialize(server, database)
      @server = server
      @database = database
    end

    def owner?
      @server.value(OWNS, @database) == "t"
    end

    def check_creating
      refuse(to_create) if to_create.any?
    end

    def check_reading
      lacks = to_create + (connects? ? @server.within(@database) { |original| to_read(original) } : to_connect)
      refuse(lacks, to_create.empty? ? way_to_clone : nil) if lacks.any?
    end

    def refuse_settings(variables)
      names = variables.join(", ")
      grant = (@server.major_version >= 15) ? "GRANT SET ON PARAMETER #{names} TO #{role}" : as_superuser
      refuse([Lack.new("set #{names}, as ALTER DATABASE has for #{@database}", grant)])
    end

    # For what no grant allows.
    def refuse_ordinary(deed)
      refuse([Lack.new(deed, as_superuser)], way_to_clone)
    end

    # Nil if there is none.
    def way_to_clone
      sessions = @server.sessions(@database)
      return unless owner? && sessions.any?

      "Or close its sessions until it is copied, and the server does that by itself: #{sessions.first(5).join(", ")}"
    end

    private

    def role
      @role ||= @server.value("SELECT quote_ident(current_user)")
    end

    def as_superuser
      "ALTER ROLE #{role} SUPERUSER"
    end

    def connects?
      @server.value("SELECT has_database_privilege($1, 'CONNECT')", @database) == "t"
    end

    def to_create
      (@server.value(CREATES) == "t") ? [] : [Lack.new("create databases", "ALTER ROLE #{role} CREATEDB")]
    end

    def to_connect
      [Lack.new("connect to #{@database}", "GRANT CONNECT ON DATABASE #{@server.quote(@database)} TO #{role}")]
    end

    def to_read(original)
      schemas = original.exec(CLOSED_SCHEMAS).column_values(0).map do |schema|
        Lack.new("use the schema #{schema}", "GRANT USAGE ON SCHEMA #{schema} TO #{role}")
      end
      relations = original.exec(UNREADABLE).values.map do |kind, schema, example|
        Lack.new("read #{schema}.#{example}", "GRANT SELECT ON ALL #{kind} IN SCHEMA #{schema} TO #{role}")
      end
      rows = original.exec(FILTERED).column_values(0).map do |table|
        Lack.new("read #{table} past its policies, which trials would then pass too", "ALTER ROLE #{role} BYPASSRLS")
      end
      schemas + relations + rows
    end

    def refuse(lacks, other_way = nil)
      statements = lacks.map { |lack| "#{lack.statement};" }.join(" ")
      place = (statements =~ / SCHEMA /) ? " in the database #{@database}" : ""
      hint = ["have a superuser run this#{place}: `#{statements}`", other_way].compact.join(" ")
      raise Janitor::Refused.new("the role #{role} may not #{lacks.map(&:deed).join(", or ")}", hint)
    end
  end
end
