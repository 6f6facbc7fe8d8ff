# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # Finds all that the role lacks before anything is made. The server would not complain of most of it: it hides the
    # tables, triggers and routines that a role has no right to.
    class Rights
      TO_READ = ["SELECT", "SHOW VIEW", "TRIGGER", "EXECUTE"].freeze
      TO_COPY = TO_READ + %w[INSERT UPDATE DELETE CREATE DROP ALTER INDEX REFERENCES] +
        ["CREATE VIEW", "CREATE ROUTINE", "ALTER ROUTINE"]
      ALL = "ALL PRIVILEGES"
      COPIES = 'railgauge\_%'
      GRANT = /\AGRANT ([A-Z_, ]+) ON (?:\*|`((?:[^`]|``)*)`)\.\* TO /n

      # The pattern is nil for a grant on every database.
      Grant = Struct.new(:privileges, :pattern) do
        def on?(database)
          return true unless pattern

          parts = pattern.scan(/\\.|./mn).map { |part| {"%" => ".*", "_" => "."}[part] || Regexp.escape(part[-1]) }
          database =~ Regexp.new("\\A#{parts.join}\\z".b, Regexp::NOENCODING)
        end
      end

      def initialize(server)
        @server = server
        @grants = server.column("SHOW GRANTS").map { |line| GRANT.match(line) }.compact.map do |grant|
          Grant.new(grant[1].split(", "), grant[2] && grant[2].gsub("``", "`"))
        end
      end

      # The original is nil if the copy is to start empty.
      def check(copy, original)
        demand([to_copy(copy), *(original && [to_read(original), to_read_routines(original), to_log(original)])])
      end

      # For a database that the role does not see.
      def check_reading(original)
        problem = "there is no database #{original}, or the role #{role} lacks rights on it"
        demand([to_copy("railgauge_0"), to_read(original)], problem) if to_read(original)
      end

      private

      def demand(statements, problem = "the role #{role} lacks rights")
        needed = statements.compact.map { |statement| "#{statement};" }
        return if needed.empty?

        raise Janitor::Refused.new(problem, "have an administrator run: #{needed.join(" ")}")
      end

      # With partial revokes, MySQL takes no patterns.
      def to_copy(copy)
        return if held?(TO_COPY, copy)

        literal = @server.rows("SHOW VARIABLES LIKE 'partial_revokes'").flatten.last == "ON"
        literal ? grant(TO_COPY, "*.*") : grant([ALL], "`#{COPIES}`.*")
      end

      # The server goes by only one of the patterns that match, so a new one could take rights away.
      def to_read(original)
        return if held?(TO_READ, original)

        pattern = @grants.select { |grant| grant.on?(original) }.map(&:pattern).compact.first
        grant(TO_READ, "#{MysqlNames.quote(pattern || original)}.*")
      end

      def to_read_routines(original)
        return unless any?("ROUTINES", "ROUTINE_SCHEMA", original, "ROUTINE_DEFINITION IS NULL")

        @server.mariadb? ? grant(["SELECT"], "mysql.proc") : grant(["SHOW_ROUTINE"], "*.*")
      end

      # With a binary log, only a superuser may make triggers and functions.
      def to_log(original)
        return if @server.value("SELECT @@log_bin AND NOT @@log_bin_trust_function_creators") == "0"
        return if @grants.any? { |grant| grant.pattern.nil? && (grant.privileges & [ALL, "SUPER"]).any? }

        needed = any?("TRIGGERS", "TRIGGER_SCHEMA", original, "TRUE") ||
          any?("ROUTINES", "ROUTINE_SCHEMA", original, "ROUTINE_TYPE = 'FUNCTION'")
        "SET GLOBAL log_bin_trust_function_creators = 1" if needed
      end

      def any?(view, column, database, condition)
        in_database = "#{column} = #{Connection.literal(database)}"
        @server.rows("SELECT 1 FROM information_schema.#{view} WHERE #{in_database} AND #{condition} LIMIT 1").any?
      end

      def held?(needed, database)
        held = @grants.select { |grant| grant.on?(database) }.flat_map(&:privileges)
        held.include?(ALL) || (needed - held).empty?
      end

      def grant(privileges, target)
        "GRANT #{privileges.join(", ")} ON #{target} TO #{role}"
      end

      def role
        user, _at, host = @server.value("SELECT CURRENT_USER()").rpartition("@")
        [user, host].map { |part| "'#{part.gsub("'", "''")}'" }.join("@")
      end
    end
  end
end
