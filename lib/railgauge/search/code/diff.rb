# frozen_string_literal: true

module Railgauge
  module Search
    module Code
      # Writes a patch for `git apply`. It has no line that starts with `diff --git`, so git takes its paths from the
      # current folder, and an app may lie anywhere in its repository.
      module Diff
        # A file that is to be added has no text before. Empty if nothing changes.
        #: (String, String?, String, context: Integer) -> String
        def self.of_file(path, before, after, context:)
          hunks = System::Git.hunks(before.to_s, after, context:)
          return hunks if hunks.empty?

          # A tab ends a name that has spaces.
          name = path.include?(" ") ? "#{path}\t" : path
          "--- #{before ? "a/#{name}" : File::NULL}\n+++ b/#{name}\n".b + hunks
        end
      end
    end
  end
end
