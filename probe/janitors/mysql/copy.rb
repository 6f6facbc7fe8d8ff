# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # The database of one variant's trials. It is brought back to its template by undoing only what differs.
    class Copy
      # A table is made anew once more than one row in this many has been put back, so that its pages and statistics
      # stay like those of the other variants' copies. The count is at least FEW_ROWS.
      WEAR = 25
      FEW_ROWS = 1000
      # A view that names a table, column or function which is not there.
      BROKEN = [1054, 1146, 1305, 1356].freeze

      def initialize(server, name)
        @server = server
        @name = name
      end

      # After a failure, nothing is taken for granted.
      def restore(template)
        @server.end_sessions(@name)
        known = @template.equal?(template) && @server.databases.include?(@name)
        @template = nil
        found = Schema.new(@server, @name) if known
        (found && found.options == @made.options) ? mend(template, found) : make(template)
        @template = template
      end

      private

      def make(template)
        @server.drop_database(@name)
        template.create(@name)
        @wear = Hash.new(0)
        template.tables.each { |table| make_table(template, table) }
        make_programs(template, template.programs)
        @made = Schema.new(@server, @name)
      end

      def mend(template, found)
        @absent = []
        remove(found.programs, template.programs) if found.programs != @made.programs
        intact = found.tables.select { |name, table| @made.tables.key?(name) && @made.tables[name].like?(table) }
        (found.tables.values - intact.values).each { |table| drop_table(table) }
        template.tables.each { |table| mend_table(template, table, intact[table.name]) }
        make_programs(template, template.programs & @absent)
      end

      # Its triggers must not see its rows go back.
      def mend_table(template, table, found)
        made = @made.tables.fetch(table.name)
        keys = changed_keys(template, table) if found
        triggers = template.programs.select { |program| program.table == table.name }
        remove(triggers, triggers) if keys != []
        return make_table(template, table) unless keys

        put_back(template, table, keys) if keys.any?
        set_counter(table, made.counter) if found.counter != made.counter
      end

      # Nil if the table must be made anew.
      def changed_keys(template, table)
        return unless table.comparable?

        extent = template.extent(table)
        return (Extent.new(@server, table, @name).digest == extent.digest) ? [] : nil if table.key.empty?

        most = table.mendable? ? [extent.row_count / WEAR, FEW_ROWS].max - @wear[table.name] : 0
        keys = Difference.new(@server, table, template.name, @name, extent).keys
        keys if keys && keys.size <= most
      end

      # The server may have taken new statistics in the middle of a trial that changed much of the table.
      def put_back(template, table, keys)
        conditions = table.having(keys)
        conditions.each { |condition| @server.run("DELETE FROM #{table.in(@name)} WHERE #{condition}") }
        conditions.each { |condition| @server.run(table.copying(template.name, @name, condition)) }
        @wear[table.name] += keys.size
        Statistics.new(@server, table, @name).refresh if @wear[table.name] * WEAR > template.extent(table).row_count
      end

      def make_table(template, table)
        drop_table(table)
        @server.run(template.creation(table))
        @server.fill(table.copying(template.name, @name))
        @wear.delete(table.name)
        Statistics.new(@server, table, @name).establish(template.histograms(table))
        set_counter(table, table.counter) if table.counter != "1"
      end

      def set_counter(table, counter)
        @server.run("ALTER TABLE #{table.in(@name)} AUTO_INCREMENT = #{counter}") if table.counted?
      end

      def drop_table(table)
        @server.run("DROP TABLE IF EXISTS #{table.in(@name)}")
      end

      def remove(present, wanted)
        present.each { |program| @server.run(program.removal(@name)) }
        @absent |= wanted
      end

      # A view may wait for another. One that can never be made does not work in the original either.
      def make_programs(template, programs)
        waiting = programs.reject { |program| make_program(template, program) }
        make_programs(template, waiting) if waiting.any? && waiting.size < programs.size
      end

      def make_program(template, program)
        @server.run("SET #{program.settings}")
        @server.run(template.creation(program))
      rescue Connection.error_class => error
        raise unless program.kind == "VIEW" && BROKEN.include?(Connection.number_of(error))
      ensure
        @server.run("SET NAMES utf8mb4, sql_mode = '#{Connection::SQL_MODE}'")
      end
    end
  end
end
