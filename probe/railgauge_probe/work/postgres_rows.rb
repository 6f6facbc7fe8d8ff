# frozen_string_literal: true

require_relative "../database_copies"

module RailgaugeProbe
  module Work
    # Sees the rows that are written to a trial's own copy of a PostgreSQL database, by triggers in that copy. The next
    # trial gets a new one. No other database is touched.
    module PostgresRows
      TABLES = "FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE relkind = 'r' " \
        "AND nspname !~ '^pg_' AND nspname NOT IN ('information_schema', 'railgauge_work')"
      UNWATCHED = "SELECT pg_class.oid::regclass #{TABLES} AND has_table_privilege(pg_class.oid, 'TRIGGER') " \
        "AND NOT EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = pg_class.oid AND tgname = 'railgauge_work')"
      COLUMNS = "SELECT relname || '.' || attname FROM pg_attribute, LATERAL (SELECT relname #{TABLES} " \
        "AND pg_class.oid = attrelid) AS tables WHERE attnum > 0 AND NOT attisdropped"
      # Several workers may come at once.
      BEGINNING = "BEGIN; SET LOCAL lock_timeout = '5s'; SET LOCAL client_min_messages = error; " \
        "SELECT pg_advisory_xact_lock(7261696)"
      LOG = <<-SQL
        CREATE SCHEMA IF NOT EXISTS railgauge_work;
        CREATE TABLE IF NOT EXISTS railgauge_work.changes (name text, old_row text, new_row text);
        CREATE OR REPLACE FUNCTION railgauge_work.note() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
        BEGIN
          INSERT INTO railgauge_work.changes VALUES (
            TG_TABLE_NAME,
            CASE WHEN TG_OP <> 'INSERT' THEN row_to_json(OLD)::text END,
            CASE WHEN TG_OP <> 'DELETE' THEN row_to_json(NEW)::text END
          );
          RETURN NULL;
        END $$
      SQL
      # By the name of each copy: how the app connected to it.
      SETTINGS = {}
      # By process and name.
      CONNECTIONS = {}

      # Which of these dials depends on the gem's version.
      [:connect_to_hosts, :initialize].each do |name|
        Guards.wrap("PG::Connection", name, singleton: name != :initialize) do |original, arguments, block|
          result = original.call(*arguments, &block)
          connection = (name == :initialize) ? original.receiver : result
          Work.watching_rows { adopt(connection) } unless block
          result
        end
      end

      def self.watches?(connection)
        SETTINGS.key?(connection.db)
      end

      def self.adopt(connection)
        return if watches?(connection) || DatabaseCopies.of("PostgreSQL").none? { |copy| copy.name == connection.db }

        SETTINGS[connection.db] = connection.conninfo_hash.reject { |_key, value| value.to_s.empty? }
        watch(connection) if Work.armed?
      end

      def self.report
        SETTINGS.to_a.each do |name, settings|
          Work.watching_rows do
            connection = CONNECTIONS[[Process.pid, name]] ||= PG.connect(settings)
            watch(connection)
            note_changes(connection)
          end
        end
      end

      def self.watch(connection)
        first_time = connection.exec("SELECT to_regclass('railgauge_work.changes')").getvalue(0, 0).nil?
        return unless first_time || connection.exec(UNWATCHED).ntuples > 0

        connection.exec(BEGINNING)
        connection.exec(LOG)
        connection.exec(UNWATCHED).column_values(0).each do |table|
          events = "AFTER INSERT OR UPDATE OR DELETE ON #{table} FOR EACH ROW"
          connection.exec("CREATE TRIGGER railgauge_work #{events} EXECUTE PROCEDURE railgauge_work.note()")
        end
        Work.note_columns(connection.exec(COLUMNS).column_values(0))
        connection.exec("COMMIT")
      rescue PG::Error
        connection.exec("ROLLBACK")
        raise
      end

      def self.note_changes(connection)
        taking = "WITH taken AS (DELETE FROM railgauge_work.changes RETURNING *) SELECT * FROM taken"
        changes = connection.exec("#{taking} LIMIT #{MOST_CHANGES + 1}").values
        raise "too many rows" if changes.size > MOST_CHANGES

        changes.each { |table, before, after| Work.note_change(table, before, after) }
      end

      SOURCES << self
    end
  end
end
