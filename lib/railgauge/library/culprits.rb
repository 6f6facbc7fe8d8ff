# frozen_string_literal: true

module Railgauge
  module Library
    # Names the methods that allocate most in a block that broke its budget.
    module Culprits
      MOST_METHODS = 5 #: Integer

      # It runs the block once more. Without the allocation profiler, there are no lines.
      #: () { () -> void } -> Array[String]
      def self.lines(&block)
        output = Usage.of(exact: true, &block).output
        return [] unless output

        ledger = Profiles::Ledger.new(BlockRecorder.tree_builder(output).memory_tree)
        part = ledger.ranked(:app, :objects).any? ? :app : :self #: Profiles::LedgerEntry::part
        ["These allocate most:", *top_entries(ledger, part).map { |entry| line_for(entry, part) }]
      end

      # The leaders in objects and in bytes take turns.
      #: (Profiles::Ledger, Profiles::LedgerEntry::part) -> Array[Profiles::LedgerEntry]
      def self.top_entries(ledger, part)
        by_objects = ledger.ranked(part, :objects).first(MOST_METHODS)
        by_bytes = ledger.ranked(part, :bytes).first(MOST_METHODS)
        by_objects.zip(by_bytes).flatten.compact.uniq.first(MOST_METHODS)
      end

      #: (Profiles::LedgerEntry, Profiles::LedgerEntry::part) -> String
      def self.line_for(entry, part)
        routine = entry.routine
        allocated = Profiles::Units.summary(entry.costs_of(part).slice(:objects, :bytes))
        "  #{routine.name} (#{routine.file}:#{routine.line}): #{allocated}"
      end

      private_class_method :top_entries, :line_for
    end
  end
end
