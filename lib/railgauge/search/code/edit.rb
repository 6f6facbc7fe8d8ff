# frozen_string_literal: true

module Railgauge
  module Search
    module Code
      # Puts text in place of some bytes of a file. A file that does not exist yet counts as empty.
      class Edit < Value
        defaults from: 0, to: 0

        # From the app's root.
        attr_reader :path #: String
        attr_reader :from #: Integer
        # The first byte that stays.
        attr_reader :to #: Integer
        attr_reader :text #: String

        # Two insertions at one place do not.
        #: (Edit) -> bool
        def overlaps?(other) = path == other.path && from < other.to && other.from < to

        # The edits are of one file, and do not overlap.
        #: (String, Array[Edit]) -> String
        def self.apply(original, edits)
          last_first = edits.uniq.sort_by.with_index { |edit, index| [-edit.from, -edit.to, -index] }
          last_first.each_with_object(original.b) { |edit, text| text[edit.from...edit.to] = edit.text.b }
        end
      end
    end
  end
end
