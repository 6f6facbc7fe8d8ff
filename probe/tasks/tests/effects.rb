module RailgaugeProbe
  module TestsTask
    # What a request did to the database, and what it read there.
    class Effects
      Change = Struct.new(:old, :new, :column)

      CREDENTIAL = /password|digest|salt|session|token|otp/
      # These follow any write, and say nothing of what it was.
      BOOKKEEPING = /\A(lock_version|(created|updated)_(at|on)|last_\w+|\w+_count)\z/
      SELECT = /\A\s*SELECT\b.*?\bFROM\s+["`]?(\w+)/im
      BOUNDED = /\bLIMIT\b|\A\s*SELECT\s+(COUNT|SUM|MAX|MIN|AVG)\(/i

      attr_reader :inserted, :deleted, :changes

      def initialize(exchange)
        @exchange = exchange
        before, after = exchange.before, exchange.after
        @inserted = after.rows.reject { |row| before.counterpart(row) }
        @deleted = before.rows.reject { |row| after.counterpart(row) }
        @changes = before.rows.flat_map { |row| changes_of(row, after.counterpart(row)) }
      end

      # Whether it signed someone up and in, changed how someone signs in, or took an account away.
      def disturbs_account?
        account = @exchange.account
        return true if account && !@exchange.before.counterpart(account)
        return true if deleted.any? { |row| row.table.account? }

        changes.any? { |change| change.old.table.account? && change.column =~ CREDENTIAL }
      end

      # The changes of state, such as from draft to published, which a second request would not make again. A count that
      # goes up is none.
      def switches
        changes.select do |change|
          table = change.old.table
          values = [change.old.read(change.column), change.new.read(change.column)]
          next values.include?(nil) if table.time?(change.column)

          table.reference?(change.column) || !values.all?(Numeric)
        end
      end

      # Whether the app takes one such row for the same parents, as of votes or followers.
      def single?(row)
        parents = @exchange.before.parents_of(row).keys
        lookups = selects.select { |name, columns, _bounded| name == row.table.name && columns.size > 1 }
        keys = row.table.unique_keys + lookups.map { |_name, columns, _bounded| columns }
        keys.any? { |key| (key - parents - row.table.type_columns.values).empty? }
      end

      # Each table that it read with no limit, and the columns that narrowed the rows to those of a parent.
      def lists
        selects.reject(&:last).map { |name, columns, _bounded| {"table" => name, "columns" => columns} }.uniq
      end

      private

      def changes_of(old, new)
        return [] if new.nil? || old.stored == new.stored

        columns = old.table.columns.keys.select { |column| old.stored[column] != new.stored[column] }
        columns.grep_v(BOOKKEEPING).map { |column| Change.new(old, new, column) }
      end

      def selects
        @selects ||= @exchange.statements.map { |sql| select_in(sql) }.compact
      end

      def select_in(sql)
        table = @exchange.before.tables[sql[SELECT, 1]]
        return unless table

        named = sql.partition(/\bWHERE\b/i).last.scan(/(\w+)["`]?\s*(?:=|IN\b)/i).flatten.uniq & table.columns.keys
        narrowing = named.select { |name| name == table.key || table.reference?(name) || table.unique_text?(name) }
        [table.name, narrowing, !(sql !~ BOUNDED)]
      end
    end
  end
end
