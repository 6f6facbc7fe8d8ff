# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # A file, a link or a submodule, as git records it.
      class Entry < Value
        # A row of `ls-tree` has a type before the object, and one of `ls-files --stage` a number after it.
        ROW = /^(?<mode>\d{6}) (?:[a-z]+ )?(?<object>\h{40,})(?: \d)?\t(?<path>.+)\z/m #: Regexp

        attr_reader :mode #: String
        # For a submodule, its commit.
        attr_reader :object #: String
        attr_reader :path #: String

        # Takes rows that end in NUL. Git's warnings may come between them.
        #: (String) -> Array[Entry]
        def self.list(output)
          rows = output.split("\0").filter_map { |row| ROW.match(row) }
          rows.map { |row| new(mode: row[:mode], object: row[:object], path: row[:path]) }
        end

        #: () -> bool
        def file? = mode.start_with?("100")

        #: () -> bool
        def link? = mode == "120000"

        #: () -> bool
        def submodule? = mode == "160000"
      end
    end
  end
end
