# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # A view, trigger, routine or event. `table` is a trigger's, and `settings` are those that it was made under.
    Program = Struct.new(:kind, :name, :table, :definition, :settings) do
      def removal(database)
        "DROP #{kind} IF EXISTS #{MysqlNames.quote(database)}.#{MysqlNames.quote(name)}"
      end

      # For the session's own database, and as its own role: only a superuser may name another. It may change no other
      # database, so the names of those lead nowhere. A view must find its tables at once, and keeps them.
      def creation(source, databases)
        own = definition.sub(/ DEFINER=(?:@?(?:`(?:[^`]|``)*`|"(?:[^"]|"")*"))+/n, "")
        MysqlNames.change(own) do |database, _sure|
          next "" if database == source
          next if kind == "VIEW" || database =~ MysqlNames::SYSTEM || !databases.include?(database)

          "railgauge_has_no_copy_of_#{database[0, 39]}"
        end
      end
    end
  end
end
