# frozen_string_literal: true

require_relative "database_copies"
require_relative "mysql_names"

module RailgaugeProbe
  # Leads the statements of one connection to the trial's copies. On MySQL, any statement can name any database.
  # Every query passes through here, so only the few that some quick patterns suspect are read word by word.
  class MysqlRouting
    GAP = /(?>#{MysqlNames::SPACE})/n
    READING = /\A#{GAP}*+(?:select|show)\b[^;]*+;?\s*\z/in
    # One that may be about a database, or whose first table has a qualifier.
    FAR_REACHING = /
      #{GAP}*+(?:
        (?:use|create|alter|drop|rename|load)\b |
        (?:(?!(?:select|show|set|where)\b)[a-z_]++(?:#{GAP}++|(?=[`"]))){1,5}(?:`[^`]++`|"[^"]++"|[\w$]++)\s*\.
      )
    /inx
    FIRST_FAR_REACHING = /\A#{FAR_REACHING}/n
    # Up to a semicolon that is in no string, name or comment.
    STATEMENT = %r{(?>[^;'"`\#/-]+|(?!;)#{MysqlNames::TOKEN})*+;}n
    LATER_FAR_REACHING = /\A#{STATEMENT}+?#{FAR_REACHING}/n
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
      return sql unless suspect?(bytes)

      reading = bytes =~ READING
      MysqlNames.change(bytes) { |name, sure| copy_of(name, sure && !reading) }.force_encoding(sql.encoding)
    end

    def database(name)
      copy_of(name.to_s.b, true) || name
    end

    private

    def suspect?(bytes)
      return true if @naming && @naming.send(MATCH, bytes)

      FIRST_FAR_REACHING.send(MATCH, bytes) || (bytes.include?(";") && LATER_FAR_REACHING.send(MATCH, bytes))
    end

    def copy_of(name, used)
      copy = DatabaseCopies.named(name, @copies)
      return copy.name if copy

      @stranger.call(name.dup.force_encoding("UTF-8")) if used && !name.empty? && name !~ MysqlNames::SYSTEM
      nil
    end
  end
end
