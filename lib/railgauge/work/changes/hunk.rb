# frozen_string_literal: true

require "fileutils"
require "tmpdir"

module Railgauge
  module Work
    module Changes
      # Lines that one text has in place of another's. Either side may be empty, and then starts after its neighbour.
      class Hunk < Value
        FILE_HEAD = %r{^diff --git .*/(\d+)$} #: Regexp
        HEAD = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/ #: Regexp

        attr_reader :before #: Range[Integer]
        attr_reader :after #: Range[Integer]

        # For each pair of texts, in one run of git.
        #: (Array[[String, String]]) -> Array[Array[Hunk]]
        def self.between(pairs)
          return [] if pairs.empty?

          parts = patch_of(pairs).b.split(FILE_HEAD).drop(1)
          patches = parts.each_slice(2).to_h { |index, patch| [index.to_i, patch.to_s] }
          pairs.each_index.map { |index| patches.fetch(index, "").lines.filter_map { |line| parse(line) } }
        end

        #: (Array[[String, String]]) -> String
        def self.patch_of(pairs)
          Dir.mktmpdir("railgauge-diff") do |folder|
            FileUtils.mkdir(["#{folder}/a", "#{folder}/b"])
            pairs.each_with_index do |(before, after), index|
              File.binwrite("#{folder}/a/#{index}", before)
              File.binwrite("#{folder}/b/#{index}", after)
            end
            System::Git.patch(folder, "a", "b")
          end
        end

        #: (String) -> Hunk?
        def self.parse(line)
          head = HEAD.match(line)
          new(before: range(head[1].to_i, head[2]), after: range(head[3].to_i, head[4])) if head
        end

        #: (Integer, String?) -> Range[Integer]
        def self.range(start, count) = (count == "0") ? (start + 1...start + 1) : (start...start + (count || 1).to_i)

        private_class_method :patch_of, :parse, :range

        # Whether it only adds, or only deletes.
        #: () -> bool
        def one_sided? = before.none? || after.none?

        # In the later text.
        #: () -> Integer
        def line_above = [after.begin - 1, 1].max

        # What has become of a line that lies within or below it.
        #: (Integer) -> Integer
        def renumber(line)
          return line + after.end - before.end if line >= before.end

          after.none? ? line_above : [after.begin + line - before.begin, after.end - 1].min
        end
      end
    end
  end
end
