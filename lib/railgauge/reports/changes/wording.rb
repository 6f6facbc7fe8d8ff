# frozen_string_literal: true

module Railgauge
  module Reports
    module Changes
      # The phrases in which every format tells what a change did. They are plain text, still to be escaped.
      module Wording
        WIDEST_SQL = 200 #: Integer
        MOST_RANGES = 8 #: Integer
        MOST_WAYS = 3 #: Integer
        # What a query selects says less than where it looks.
        LONG_COLUMNS = /\ASELECT (?:(?! FROM ).){60,}?(?= FROM )/ #: Regexp

        # Such as "create: 4 to 10 queries".
        #: (ActionQueries) -> String
        def self.action(queries)
          total = amount(queries.count)
          return "#{queries.action}: other queries, still #{total} in all" if amount(queries.baseline) == total

          "#{queries.action}: #{counts(queries)} queries"
        end

        # Such as "1 to 7".
        #: (ActionQueries | QueryChange) -> String
        def self.counts(change) = "#{amount(change.baseline)} to #{amount(change.count)}"

        #: (QueryChange) -> String
        def self.sql(change)
          text = Text.safe(change.sql)
          text = text.sub(LONG_COLUMNS, "SELECT #{Text::ELLIPSIS}") if text.size > WIDEST_SQL
          (text.size > WIDEST_SQL) ? "#{text[0, WIDEST_SQL]}#{Text::ELLIPSIS}" : text
        end

        # Such as "app/models/story.rb:3-5, 9".
        #: (ChangedLines) -> String
        def self.missed(lines)
          runs = lines.missed.slice_when { |one, following| following > one + 1 }
          ranges = runs.map { |run| run.one? ? run.first.to_s : "#{run.first}-#{run.last}" }
          "#{lines.file}:#{few(ranges, MOST_RANGES)}"
        end

        # Such as "try GET /stories/:id, or see test/stories_test.rb". Nil if nothing is known to reach them.
        #: (ChangedLines) -> String?
        def self.ways(lines)
          routes = "try #{few(lines.routes, MOST_WAYS)}" if lines.routes.any?
          tests = "see #{few(lines.tests, MOST_WAYS)}" if lines.tests.any?
          [routes, tests].compact.join(", or ") if routes || tests
        end

        #: (Float) -> String
        def self.amount(count) = format("%.#{(count < 1) ? 2 : 1}f", count).sub(/\.?0+\z/, "")

        #: (Array[String], Integer) -> String
        def self.few(items, most)
          named = items.first(most).join(", ")
          (items.size > most) ? "#{named} and #{items.size - most} more" : named
        end

        private_class_method :amount, :few
      end
    end
  end
end
