# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # A database on a PostgreSQL server, with all its schemas.
    class Postgres < Database
      KINDS = {
        "int2" => :integer, "int4" => :integer, "int8" => :integer, "numeric" => :number, "float4" => :number,
        "float8" => :number, "text" => :text, "varchar" => :text, "bpchar" => :text, "citext" => :text,
        "uuid" => :uuid, "bytea" => :binary, "timestamp" => :time, "timestamptz" => :time, "date" => :date
      }.freeze
      # With a policy in the way, a statement now fails, and does not merely see fewer rows.
      SESSION = "SELECT set_config(name, CASE name WHEN 'work_mem' THEN '64MB' ELSE '0' END, false) FROM pg_settings " \
        "WHERE name IN ('work_mem', 'statement_timeout', 'transaction_timeout', 'row_security', 'jit', " \
        "'synchronous_commit')"
      TABLES = <<-SQL
        SELECT c.oid, CASE WHEN pg_table_is_visible(c.oid) THEN relname::text ELSE nspname || '.' || relname END,
          c.oid::regclass, pg_has_role(relowner, 'USAGE'), pg_get_partkeydef(c.oid),
          EXISTS (SELECT 1 FROM pg_inherits JOIN pg_class heir ON heir.oid = inhrelid
            WHERE inhparent = c.oid AND (heir.relkind = 'f' OR NOT heir.relispartition))
        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE relkind IN ('r', 'p') AND NOT relispartition AND nspname !~ '^(pg_|information_schema$)' AND NOT EXISTS
          (SELECT 1 FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
        ORDER BY 2
      SQL
      COLUMNS = <<-SQL
        SELECT attname, COALESCE(base.typname, t.typname), format_type(atttypid, atttypmod),
          GREATEST(atttypmod, t.typtypmod) - 4,
          CASE WHEN to_jsonb(a) ->> 'attgenerated' <> '' THEN pg_get_expr(adbin, adrelid) END
        FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
          LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
        WHERE attrelid = %d AND attnum > 0 AND NOT attisdropped ORDER BY attnum
      SQL
      INDEXES = <<-SQL
        SELECT indexrelid::regclass::text, COALESCE(attname::text, pg_get_indexdef(indexrelid, place, true)),
          indisprimary, indisunique OR indisexclusion, pg_get_expr(indpred, indrelid),
          to_jsonb(i) ->> 'indnullsnotdistinct'
        FROM pg_index i CROSS JOIN generate_series(1, indnkeyatts) place
          LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[place - 1]
        WHERE indrelid = %d ORDER BY 1, place
      SQL
      REFERENCES = <<-SQL
        SELECT conname, confrelid, own.attname, other.attname
        FROM pg_constraint CROSS JOIN generate_subscripts(conkey, 1) place
          JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = conkey[place]
          JOIN pg_attribute other ON other.attrelid = confrelid AND other.attnum = confkey[place]
        WHERE contype = 'f' AND conparentid = 0 AND conrelid = %d ORDER BY 1, place
      SQL
      # Each gives a statement, and the one that undoes it.
      RELEASES = <<-SQL
        SELECT format('DROP CONSTRAINT %%I', conname),
          format('ADD CONSTRAINT %%I %%s', conname, pg_get_constraintdef(oid))
        FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND conrelid = %<table>s::regclass
        UNION ALL SELECT format('DISABLE TRIGGER %%I', tgname),
          format('ENABLE %%s TRIGGER %%I', CASE tgenabled WHEN 'A' THEN 'ALWAYS' END, tgname)
        FROM pg_trigger WHERE NOT tgisinternal AND tgenabled IN ('O', 'A') AND tgrelid = %<table>s::regclass
      SQL
      # Each with its definition. That says nothing of partitions, tablespaces or CLUSTER.
      PLAIN_INDEXES = <<-SQL
        SELECT indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index JOIN pg_class c ON c.oid = indexrelid
        WHERE indrelid = %s::regclass AND relkind = 'i' AND reltablespace = 0 AND indisvalid
          AND NOT (indisunique OR indisexclusion OR indisclustered) ORDER BY indexrelid
      SQL
      # Of a serial or identity column, or one that only its default names.
      SEQUENCES = <<-SQL
        SELECT quote_ident(attname), COALESCE(pg_get_serial_sequence(%<table>s, attname),
          substring(pg_get_expr(adbin, adrelid) FROM '^nextval[(]''([^'']+)''::regclass[)]$'))
        FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
        WHERE attrelid = %<table>s::regclass AND attnum > 0 AND atttypid IN (20, 21, 23)
      SQL
      VIEWS = "SELECT oid::regclass FROM pg_class WHERE relkind = 'm' AND relispopulated " \
        "AND pg_has_role(relowner, 'USAGE') ORDER BY oid"
      # Each row takes a page.
      BALLAST = "CREATE TEMPORARY TABLE railgauge_ballast WITH (fillfactor = 10) ON COMMIT DROP AS " \
        "SELECT repeat('x', 500), generate_series(1, %d / current_setting('block_size')::int)"
      PIECE_BYTES = 2**20

      def identity
        @connection.db
      end

      def copy?
        !copy.nil?
      end

      def data_folder
        value("SELECT setting FROM pg_settings WHERE name = 'data_directory'") unless copy.remote?
      end

      # A server that cannot write its log shuts down. A temporary table passes the log by, so it merely fails.
      def room_for?(bytes)
        most_log = value("SELECT pg_size_bytes(current_setting('max_wal_size'))").to_i
        run(format(BALLAST, bytes + [bytes, most_log].min))
        true
      rescue Refused
        false
      end

      def begin_session
        run(SESSION)
      end

      def read_tables
        listed = rows(TABLES)
        names = listed.map { |row| row.first(2) }.to_h
        listed.map { |row| describe(row, names) }
      end

      # Only a superuser may have foreign keys go unchecked. Adding one again checks all rows in one join.
      def release(table)
        changes = rows(format(RELEASES, table: literal(table.sql)))
        run("ALTER TABLE #{table.sql} #{changes.map(&:first).join(", ")}") if changes.any?
        changes.map { |_change, undoing| "ALTER TABLE #{table.sql} #{undoing}" }
      end

      def drop_indexes(table)
        indexes = rows(format(PLAIN_INDEXES, literal(table.sql)))
        run("DROP INDEX #{indexes.map(&:first).join(", ")}") if indexes.any?
        indexes.map(&:last)
      end

      # SQL for an order that the same seeds give again.
      def row_order(table)
        table.primary.any? ? table.primary.map { |name| quote(name) }.join(", ") : "ctid"
      end

      # Yields a query's rows as COPY writes them, many at a time. After a failure, the driver skips the rest.
      def copy_out(query)
        run("COPY (#{query}) TO STDOUT")
        piece = "".b
        while (row = refusing { @connection.get_copy_data })
          next if (piece << row.b).bytesize < PIECE_BYTES

          yield piece
          piece.clear
        end
        refusing { @connection.get_last_result }
        yield piece
      end

      # The block gives each piece, and then nil.
      def copy_in(table)
        refusing do
          @connection.copy_data("COPY #{table} FROM STDIN") do
            while (piece = yield)
              @connection.put_copy_data(piece)
            end
          end
        end
      end

      def insert(table, columns, values, repeats, source, condition)
        rows = "SELECT #{values} FROM #{pairs(repeats, source)} WHERE #{condition} ORDER BY r.k, s.n"
        run("INSERT INTO #{table.sql} (#{columns}) OVERRIDING SYSTEM VALUE #{rows}")
      end

      # Frozen rows leave autovacuum and the first readers nothing to write in a trial.
      def refresh(tables)
        tables.each do |table|
          advance_sequences(table)
          run("VACUUM (FREEZE, ANALYZE) #{table.sql}")
        end
        column(VIEWS).each_with_object({}) do |view, problems|
          cause = refresh_view(view)
          problems[view] = cause if cause
        end
      end

      def scratch(query)
        super.tap { |name| run("ANALYZE #{name}") }
      end

      def earlier(value, column, seconds)
        return "(#{value} - CAST(#{seconds} / 86400 AS integer))" if column.kind == :date

        "(#{value} - #{seconds} * INTERVAL '1 second')"
      end

      def prefix_bytes(text, bytes)
        concat("convert_to(#{text}, 'UTF8')", bytes)
      end

      def substring(text, start, length = nil)
        super(text, "CAST(#{start} AS integer)", length)
      end

      def literal(text)
        @connection.escape_literal(text)
      end

      def as_column(value, column)
        "CAST(#{value} AS #{column.type})"
      end

      def wide(number)
        "CAST(#{number} AS bigint)"
      end

      private

      def copy
        DatabaseCopies.of("PostgreSQL").find { |each| each.name == identity }
      end

      def query(sql)
        result = @connection.async_exec(sql)
        result.type_map = ::PG::TypeMapAllStrings.new
        result.values
      end

      def describe(row, names)
        oid, name, sql, owned, partitioning, has_heirs = row
        table = Table.new(name, sql)
        table.obstacle = "it belongs to another role" if owned == "f"
        table.obstacle = "some of its rows lie in foreign or inheriting tables" if has_heirs == "t"
        rows(format(COLUMNS, oid)).each { |fields| table.add(column_of(*fields)) }
        table.partitioned_by.concat(table.columns_in(partitioning)) if partitioning
        rows(format(INDEXES, oid)).group_by(&:first).each_value { |parts| read_index(table, parts) }
        rows(format(REFERENCES, oid)).group_by(&:first).each_value do |parts|
          _name, parents, columns, parent_columns = parts.transpose
          table.references << Reference.new(columns, names[parents.first], parent_columns)
        end
        table
      end

      def column_of(name, base, type, length, formula)
        kind = KINDS.fetch(base, :other)
        limit = length.to_i if kind == :text && length.to_i > 0
        limit = INTEGER_LIMITS[8 * base[-1].to_i] if kind == :integer
        Column.new(name, kind, type, limit, formula)
      end

      def read_index(table, parts)
        _name, _part, primary, unique, condition, nulls_clash = parts.first
        names = parts.map { |row| row[1] }
        table.primary = names if primary == "t"
        table.add_index(names, unique == "t", condition, nulls_clash == "true")
      end

      def advance_sequences(table)
        rows(format(SEQUENCES, table: literal(table.sql))).select(&:last).each do |name, sequence|
          highest = "GREATEST((SELECT MAX(#{name}) FROM #{table.sql}), (SELECT last_value FROM #{sequence}))"
          run("SELECT setval(#{literal(sequence)}, #{highest})")
        end
      end

      def refresh_view(view)
        run("REFRESH MATERIALIZED VIEW #{view}")
        run("ANALYZE #{view}")
        nil
      rescue Refused => error
        error.message
      end
    end
  end
end
