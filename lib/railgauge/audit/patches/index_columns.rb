# frozen_string_literal: true

module Railgauge
  module Audit
    module Patches
      # Chooses the columns of an index for a table that a query scans: those that it compares with a value, and then
      # those that it sorts by or takes a range of.
      class IndexColumns
        MOST = 3 #: Integer
        COLUMN = /(?<![\w"`.])(?:["`]?(?<table>\w+)["`]?\.)?["`]?(?<column>[a-z_]\w*)["`]?/i #: Regexp
        EQUAL = /#{COLUMN}(?: ?= ?\?| IN ?\(| IS (?:NULL|\?))/i #: Regexp
        RANGE = /#{COLUMN}(?: ?[<>]=? ?\?| BETWEEN )/i #: Regexp
        JOINED = [/#{COLUMN}(?= ?= ?["`]?\w+["`]?\.)/, /[\w"`] ?= ?#{COLUMN}/].freeze #: Array[Regexp]
        CONDITIONS = / (?:WHERE|ON) .*/i #: Regexp
        ORDER = /.* ORDER BY (.*?) LIMIT /i #: Regexp
        SORT_KEY = /\A#{COLUMN}(?: ASC| DESC)?\z/i #: Regexp
        # No one index serves either side of these.
        ALTERNATIVES = /\([^()]* OR [^()]*\)|NOT \([^()]*\)/i #: Regexp

        # @rbs @scan: Profiles::Surveyed::Scan
        # @rbs @conditions: String

        #: (Profiles::Surveyed::Scan) -> void
        def initialize(scan)
          @scan = scan
          @conditions = scan.sql[CONDITIONS].to_s.gsub(ALTERNATIVES, "")
        end

        # Empty if none would help, or the table has that index already.
        #: () -> Array[String]
        def to_a
          equal = own(EQUAL)
          chosen = (equal | (sort_keys.empty? ? own(RANGE).first(1) : sort_keys)).first(MOST)
          chosen = joined.first(1) if chosen.empty?
          (chosen.all? { |name| @scan.columns[name] == "boolean" } || indexed?(chosen)) ? [] : chosen
        end

        private

        #: () -> Array[String]
        def joined = JOINED.flat_map { |pattern| own(pattern) }.reject { |name| indexed?([name]) }

        #: (Regexp) -> Array[String]
        def own(pattern)
          matches = @conditions.scan(pattern) #: Array[Array[String?]]
          matches.filter_map { |captures| column_in(captures) }.uniq
        end

        #: (Array[String?]) -> String?
        def column_in(captures)
          table, column = captures
          column if column && [nil, @scan.table].include?(table) && @scan.columns.key?(column)
        end

        # An index gives its rows in order, which pays if only the first are wanted.
        #: () -> Array[String]
        def sort_keys
          keys = @scan.sql[ORDER, 1].to_s.split(/, ?/).map { |key| column_in(SORT_KEY.match(key)&.captures.to_a) }
          keys.all? ? keys.compact - @scan.indexes.fetch(0) : []
        end

        #: (Array[String]) -> bool
        def indexed?(columns) = @scan.indexes.any? { |index| index.first(columns.size) == columns }
      end
    end
  end
end
