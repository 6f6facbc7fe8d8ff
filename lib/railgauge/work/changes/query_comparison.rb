# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # Finds the queries that one action sends more or less often than in the baseline. The shapes decide that, so
      # code that has only moved changes nothing. The lines then say where.
      class QueryComparison
        # @rbs!
        #   type plays = Array[Hash[Footprint::Query, Float]]

        TRANSACTION = /\A(?:BEGIN|START|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|Transaction\.)/i #: Regexp
        # Libraries write a list of one as `= ?`.
        LIST = / IN \(\?\)/i #: Regexp

        # @rbs @before: plays
        # @rbs @after: plays

        # Both have played the same steps. The baseline's lines are numbered as in the variant.
        #: (before: plays, after: plays) -> void
        def initialize(before:, after:)
          @before = before
          @after = after
        end

        # Nil if nothing has changed.
        #: (workload: String, variant: String, action: String) -> ActionQueries?
        def result(workload:, variant:, action:)
          queries = (@after + @before).flat_map(&:keys).uniq
          by_shape = queries.group_by { |query| query.sql.gsub(LIST, " = ?") }.values
          changes = by_shape.flat_map { |alike| changed_places(alike) }.map do |own, counts|
            query = own.max_by { |spelling| spelling.sql.size } || raise(ArgumentError)
            QueryChange.new(workload:, variant:, action:, **query.to_h, baseline: counts.baseline, count: counts.count)
          end
          return if changes.empty?

          total = counts_of(queries)
          changes = changes.sort_by { |change| rank(change) }
          ActionQueries.new(workload:, variant:, action:, baseline: total.baseline, count: total.count, changes:)
        end

        private

        # Of one shape: the spellings at each line, with their counts.
        #: (Array[Footprint::Query]) -> Array[[Array[Footprint::Query], QueryCounts]]
        def changed_places(alike)
          return [] unless counts_of(alike).changed?

          by_line = alike.group_by { |query| [query.file, query.line] }.values
          places = without_moves(by_line.to_h { |own| [own, counts_of(own)] }).to_a
          changed = places.select { |_, counts| counts.changed? }
          changed.any? ? changed : places.max_by(1) { |_, counts| counts.difference.abs }
        end

        # What one line has lost and another has gained, play for play, has only moved.
        #: (Hash[Array[Footprint::Query], QueryCounts]) -> Hash[Array[Footprint::Query], QueryCounts]
        def without_moves(places)
          places.each_with_object(places.dup) do |(own, counts), rest|
            mirror = rest.key(QueryCounts.new(before: counts.after, after: counts.before))
            [own, mirror].each { |moved| rest.delete(moved) } if mirror && rest.key?(own)
          end
        end

        #: (Array[Footprint::Query]) -> QueryCounts
        def counts_of(queries) = QueryCounts.new(before: sums(@before, queries), after: sums(@after, queries))

        #: (plays, Array[Footprint::Query]) -> Array[Float]
        def sums(plays, queries) = plays.map { |play| play.slice(*queries).values.sum(0.0) }

        # The largest first. Among equals, what was added, and a transaction's own statements last.
        #: (QueryChange) -> [Float, Integer, Float, String]
        def rank(change)
          [-change.difference.abs, change.sql.match?(TRANSACTION) ? 1 : 0, -change.difference, change.sql]
        end
      end
    end
  end
end
