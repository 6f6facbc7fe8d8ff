# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # A file of Ruby or a template in which two revisions differ.
      class ChangedFile < Value
        # From the workload's root.
        attr_reader :path #: String
        attr_reader :before #: Version
        attr_reader :after #: Version
        # Of the code alone, without comments.
        attr_reader :hunks #: Array[Hunk]

        # Takes each path's two versions.
        #: (Hash[String, [Version, Version]]) -> Array[ChangedFile]
        def self.all(versions)
          texts = versions.values.map { |before, after| [text_of(before), text_of(after)] } #: Array[[String, String]]
          hunks = Hunk.between(texts)
          versions.each_with_index.map do |(path, (before, after)), index|
            new(path:, before:, after:, hunks: hunks.fetch(index))
          end
        end

        #: (Version) -> String
        def self.text_of(version) = version.code.map { |line| "#{line}\n" }.join

        private_class_method :text_of

        #: () -> bool
        def deleted? = after.code.empty?

        # Where a line of the baseline's is now.
        #: (Integer) -> Integer
        def renumber(line)
          hunk = hunks.reverse_each.find { |above| above.before.begin <= line }
          (hunk && !deleted?) ? hunk.renumber(line) : line
        end
      end
    end
  end
end
