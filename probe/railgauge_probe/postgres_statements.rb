# frozen_string_literal: true

module RailgaugeProbe
  # Finds the statements that would change another database from within a copy. A dump made with `--create` has them.
  module PostgresStatements
    SPACE = %r{(?>\s+|--[^\n]*|/\*.*?\*/)}m
    ON_DATABASE = /
      (?:\A|;)#{SPACE}*+(?:create|alter|drop)#{SPACE}++database#{SPACE}++(?:if#{SPACE}++exists#{SPACE}++)?
      (?<name>"[^"]*"|[^\s;]*)
    /xi
    # A semicolon within one of these ends no statement.
    QUOTED = /\be'(?>[^'\\]+|\\.|'')*'|'[^']*'|"[^"]*"|(?<tag>\$(?:[a-z_]\w*)?\$).*?\k<tag>/mi
    PIECE = Regexp.union(ON_DATABASE, QUOTED, SPACE)

    # One text may hold several statements.
    def self.changed_databases(sql)
      bytes = sql.b
      return [] if bytes !~ /database/i

      bytes.scan(PIECE).map(&:first).compact.map { |name| name.delete('"') }
    end
  end
end
