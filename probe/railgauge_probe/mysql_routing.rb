# frozen_string_literal: true

require_relative "database_copies"
require_relative "mysql_names"

module RailgaugeProbe
  # Leads the statements of one connection to the trial's copies. On MySQL, any statement can name any database.
  # Every query passes through here, so only the few that two quick patterns suspect are read word by word.
  class MysqlRouting
    START = /\A(?>#{MysqlNames::SPACE})*+/n
    READING = /#{START}(?:select|show)\b[^;]*+;?\s*\z/in
    # One that may be about a database, or whose first table has a qualifier.
    FAR_REACHING = /
      #{START}(?:
        (?:use|create|alter|drop|rename)\b |
        (?:(?!(?:select|show|set|where)\b)[a-z_]++\s++){1,4}(?:`[^`]++`|[\w$]++)\s*\.
      )
    /inx
    AFTER_DATABASE = %r{[`"]?\s*(?:[.;]|\*/|\z|\b(?i:default|char|collate))}n
    # It allocates nothing, but came with Ruby 2.4.
    MATCH = Regexp.method_defined?(:match?) ? :match? : :match

    # The block is told of each other database that a statement would use or change.
    def initialize(copies, &stranger)
      @copies = copies
      @stranger = stranger
      originals = copies.map { |copy| Regexp.escape(copy.original.b.gsub("`", "``")) }.reject(&:empty?)
      @naming = originals.any? && Regexp.new("(?:#{originals.join("|")})#{AFTER_DATABASE}".b, Regexp::NOENCODING)
    end

    def statement(sql)
      return sql unless sql.is_a?(String)

      bytes = sql.ascii_only? ? sql : sql.b
      suspect = (@naming && @naming.send(MATCH, bytes)) || FAR_REACHING.send(MATCH, bytes)
      return sql unless suspect

      reading = bytes =~ READING
      MysqlNames.change(bytes) { |name, sure| copy_of(name, sure && !reading) }.force_encoding(sql.encoding)
    end

    def database(name)
      copy_of(name.to_s.b, true) || name
    end

    private

    def copy_of(name, used)
      copy = DatabaseCopies.named(name, @copies)
      return copy.name if copy

      @stranger.call(name.dup.force_encoding("UTF-8")) if used && !name.empty? && name !~ MysqlNames::SYSTEM
      nil
    end
  end
end
