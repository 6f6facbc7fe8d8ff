# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # How one table is to grow.
    class Plan
      # `variations` has, by column, what makes its new values.
      attr_reader :table, :added, :variations
      # By link, another link of the table whose parent has the same parent, and that parent's link to it.
      attr_reader :detours
      # The links whose parents' repeats are combined, since none has enough of them alone.
      attr_accessor :combined
      # The link to the rows that its own are a part of. A row is then repeated just where its owner is.
      attr_accessor :owner

      def initialize(table, added, owner = nil)
        @table = table
        @added = added
        @owner = owner
        @variations = {}
        @detours = {}
        @combined = []
      end

      # With the original rows, and a last one that may be cut short.
      def repeats
        1 + (added + table.count - 1) / table.count
      end

      # Those that other tables can refer to.
      def whole_repeats
        owner ? 1 : 1 + added / table.count
      end

      def whole?
        repeats == whole_repeats
      end

      # What it says, in values that print the same in each run.
      def outline
        [table, added, owner, variations.keys, detours.to_a, combined]
      end
    end
  end
end
