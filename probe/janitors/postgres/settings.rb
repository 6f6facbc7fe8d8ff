# frozen_string_literal: true

module RailgaugeProbe
  # What ALTER DATABASE and ALTER ROLE IN DATABASE have set for one database, which its copies are made without.
  class PostgresSettings
    ALL = "SELECT rolname, rolname = session_user, unnest(setconfig) FROM pg_db_role_setting " \
      "JOIN pg_database ON pg_database.oid = setdatabase " \
      "LEFT JOIN pg_roles ON pg_roles.oid = setrole WHERE datname = $1"
    # Each item of these must be quoted apart.
    LISTS = /\A(search_path|temp_tablespaces|\w+_preload_libraries)\z/
    LIST_ITEM = /"((?:[^"]|"")*)"|([^,\s]+)/

    def initialize(server, database)
      @server = server
      @database = database
    end

    # Another role's settings are not the app's, and those of the server's log change nothing that it sees.
    def apply_to(copy)
      denied = @server.rows(ALL, @database).map do |role, own_role, setting|
        variable, value = setting.split("=", 2)
        needed = (role.nil? || own_role == "t") && !variable.start_with?("log_")
        variable if !set?(copy, role, variable, value) && needed
      end
      PostgresRights.new(@server, @database).refuse_settings(denied.compact.uniq) if denied.any?
    end

    private

    def set?(copy, role, variable, value)
      database = "DATABASE #{@server.quote(copy)}"
      subject = role ? "ROLE #{@server.quote(role)} IN #{database}" : database
      @server.run("ALTER #{subject} SET #{quoted_variable(variable)} = #{quoted_value(variable, value)}")
      true
    rescue PG::InsufficientPrivilege
      false
    end

    def quoted_variable(variable)
      variable.split(".").map { |part| @server.quote(part) }.join(".")
    end

    def quoted_value(variable, value)
      items = (variable =~ LISTS) ? value.scan(LIST_ITEM).map { |quoted, bare| bare || quoted.gsub('""', '"') } : []
      (items.empty? ? [value] : items).map { |item| @server.literal(item) }.join(", ")
    end
  end
end
