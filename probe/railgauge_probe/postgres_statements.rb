# frozen_string_literal: true

module RailgaugeProbe
  # Finds the statements that would change another database from within a copy. A dump made with `--create` has them.
  module PostgresStatements
    SPACE = %r{(?>\s+|--[^\n]*|/\*.*?\*/)}m
    ON_DATABASE = /
      \A#{SPACE}*+(?:create|alter|drop)#{SPACE}++database#{SPACE}++(?:if#{SPACE}++exists#{SPACE}++)?
      (?:"(?<name>[^"]*)"|(?<name>[^\s;]*))
    /xi

    # Nil for any other statement.
    def self.changed_database(sql)
      sql.b[ON_DATABASE, "name"]
    end
  end
end
