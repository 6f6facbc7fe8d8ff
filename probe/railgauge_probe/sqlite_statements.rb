# frozen_string_literal: true

require_relative "fence/hook"

module RailgaugeProbe
  # Leads the files of ATTACH and VACUUM INTO to copies. SQLite works out a file's name only as the statement runs, from
  # any expression, so that expression is put inside a function of the probe's.
  module SqliteStatements
    FUNCTION = "railgauge_private_file"
    COMMENT = %r{--[^\n]*|/\*.*?(?:\*/|\z)}m
    QUOTED = /(?:'[^']*')+|(?:"[^"]*")+|`[^`]*`|\[[^\]]*\]/
    GAP = /(?>(?:\s|#{COMMENT})*)/
    NAMES_A_FILE = /\A(?>(?:[\s;]|#{COMMENT})*)(?:attach\b#{GAP}(?:database\b)?|vacuum\b[^;]*?\binto\b)/i
    TERM = /(?<term>(?>#{QUOTED}|#{COMMENT}|[\w:@$]+|\(\g<term>*\)|[^();]))/
    EXPRESSION = /\A#{TERM}+?(?=as\b|;|\z)/i
    # SQLite takes a lone identifier for a file's name.
    IDENTIFIER = /\A\s*(?:"([^"]*)"|`([^`]*)`|\[([^\]]*)\]|([a-z_]\w*))\s*\z/i
    STATEMENT = /(?>#{QUOTED}|#{COMMENT}|[^;])+;?|;/

    # Every query comes this way, so an ordinary one allocates nothing here.
    def self.watch(statement_class)
      Fence::Hook.replace(statement_class, :initialize, "database, sql") do |original|
        "#{original}(database, ::RailgaugeProbe::SqliteStatements.private_sql(database, sql))"
      end
    end

    # SQLite prepares only the first statement of a text.
    def self.private_sql(database, sql)
      return sql unless sql.is_a?(String)

      text = readable(sql)
      head = NAMES_A_FILE.match(text)
      expression = head && EXPRESSION.match(head.post_match)
      return sql unless expression

      define_function(database)
      private_text = "#{head} #{FUNCTION}(#{as_value(expression.to_s)}\n) #{expression.post_match}"
      private_text.dup.force_encoding("UTF-8")
    end

    def self.private_batch(database, sql)
      return sql unless sql.is_a?(String) && readable(sql) =~ /attach|vacuum/i

      statements = readable(sql).scan(STATEMENT).map { |statement| private_sql(database, statement).b }
      statements.join.force_encoding("UTF-8")
    end

    def self.readable(sql)
      return sql.b unless sql.valid_encoding?
      return sql if sql.ascii_only? || sql.encoding == Encoding::UTF_8 || sql.encoding == Encoding::BINARY

      sql.encode("UTF-8")
    end

    def self.as_value(expression)
      identifier = IDENTIFIER.match(expression)
      identifier ? "'#{identifier.captures.compact.first.gsub("'", "''")}'" : expression
    end

    def self.define_function(database)
      return if database.instance_variable_defined?(:@railgauge_function)

      function = proc { |file| Guards::Sqlite.private_file(file.to_s) }
      database.instance_variable_set(:@railgauge_function, function)
      database.define_function(FUNCTION, &function)
    end
    private_class_method :readable, :as_value, :define_function
  end
end
