# frozen_string_literal: true

module RailgaugeProbe
  # Finds the names of databases in MySQL's SQL, and changes them. All its strings are binary.
  class MysqlNames
    SYSTEM = /\A(?:information_schema|performance_schema|mysql|sys)\z/i
    # What stands in /*! and */ is run, so only its marks count as space.
    SPACE = %r{\s+|(?:--(?=\s)|\#)[^\n]*|/\*M?!\d*|/\*.*?\*/|\*/}mn
    TOKEN = /#{SPACE}|[\w$\x80-\xff]+|`(?>[^`]+|``)*`|"(?>[^"\\]+|\\.|"")*"|'(?>[^'\\]+|\\.)*'|./mn
    BLANK = /\A#{SPACE}/n
    NAME = /\A(?:[`"]|(?!\d+\z)[\w$\x80-\xff])/n
    # These match the words before a name, in capitals.
    BEFORE_DATABASE = /
      (?:(?:\A|;\ )USE|(?:CREATE|REPLACE|ALTER|DROP)\ (?:DATABASE|SCHEMA)(?:\ IF(?:\ NOT)?\ EXISTS)?|
      (?:SHOW|FULL|TABLE)\ (?:TABLES|STATUS|TRIGGERS|EVENTS)\ (?:FROM|IN))\z
    /xn
    BEFORE_TABLE = /
      \b(?:FROM|JOIN|INTO|(?<!KEY\ )UPDATE|INSERT|REPLACE|IGNORE|TRUNCATE|TABLES?|VIEW|TRIGGER|PROCEDURE|FUNCTION|
      EVENT|SEQUENCE|CALL|EXISTS|REFERENCES|TO)\z
    /xn
    # ALTER DATABASE may leave the name out.
    NO_DATABASE = /\A(?:IF|DEFAULT|CHARACTER|CHARSET|COLLATE|ENCRYPTION|READ|COMMENT)\z/
    # In these, a column follows FROM.
    FUNCTIONS = %w[EXTRACT TRIM SUBSTRING SUBSTR].freeze
    WITHOUT_COLUMNS = %w[DROP RENAME LOCK].freeze
    DYNAMIC = /\b(?:PREPARE|EXECUTE\s+IMMEDIATE)\b/i

    # The block gets each name, and whether it surely is a database's: in `a.b`, `a` may be a table that the statement
    # does not name. It gives another name, "" to take the qualifier away, or nil to leave it.
    def self.change(sql, &block)
      new(sql.b).change(&block)
    end

    def self.quote(name)
      "`#{name.b.gsub("`", "``")}`".b
    end

    def initialize(sql)
      @dynamic = sql =~ DYNAMIC
      @tokens = sql.scan(TOKEN)
      @places = @tokens.each_index.reject { |place| @tokens[place] =~ BLANK }
      @words = @places.map { |place| @tokens[place].upcase }
    end

    def change(&block)
      @callers = []
      @words.each_with_index do |word, index|
        @verb = word if index == 0 || word_at(index - 1) == ";"
        @callers << word_at(index - 1) if word == "("
        @callers.pop if word == ")"
        change_text(index, &block) if @dynamic && word.start_with?("'", '"')
        change_name(index, &block) if word =~ NAME && word_at(index - 1) != "."
      end
      @tokens.join.b
    end

    private

    # A statement that is put together from strings.
    def change_text(index)
      token = @tokens[@places[index]]
      return if token.size < 2

      text = MysqlNames.change(token[1...-1]) { |name, _sure| yield name, false }
      @tokens[@places[index]] = token[0] + text + token[-1]
    end

    def change_name(index)
      qualifier = word_at(index + 1) == "."
      sure = qualifier ? sure_qualifier?(index) : database?(index)
      return if !sure && (!qualifier || table_names.include?(name_at(index)))

      other = yield name_at(index), sure
      return if other.nil? || (other.empty? && !qualifier)

      @tokens[@places[index]] = other.empty? ? "" : MysqlNames.quote(other)
      @tokens[@places[index + 1]] = "" if other.empty?
    end

    def database?(index)
      words_before(index) =~ BEFORE_DATABASE && @words[index] !~ NO_DATABASE
    end

    # In `a.b.c`, `a.b(` and `FROM a.b`.
    def sure_qualifier?(index)
      return false if word_at(index + 2) == "*"
      return true if %w[. (].include?(word_at(index + 3)) || WITHOUT_COLUMNS.include?(@verb)

      words_before(index) =~ BEFORE_TABLE && !FUNCTIONS.include?(@callers.last)
    end

    # A table, or its alias, must be named somewhere without a dot after it. What stands beside `=` is a column.
    def table_names
      @table_names ||= @words.each_index.select do |index|
        @words[index] =~ NAME && !%w[. =].include?(word_at(index + 1)) && word_at(index - 1) != "="
      end.map { |index| name_at(index) }
    end

    def words_before(index)
      @words[[index - 5, 0].max...index].join(" ")
    end

    def word_at(index)
      (index < 0) ? nil : @words[index]
    end

    def name_at(index)
      token = @tokens[@places[index]]
      mark = token[/\A[`"]/]
      mark ? token[1...-1].to_s.gsub(mark * 2, mark) : token
    end
  end
end
