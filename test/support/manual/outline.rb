# frozen_string_literal: true

module Railgauge
  module Manual
    # Reads printed text as an outline, in which a line owns the lines below it that are indented further.
    module Outline
      # Puts what the block makes of its indent in place of each line that matches, and of those that it owns.
      def self.replace(text, pattern)
        indent = nil
        text.lines.filter_map do |line|
          own = line[/\A */]
          next if indent && own.size > indent.size

          indent = (own if line.match?(pattern))
          indent ? yield(indent) : line
        end.join
      end
    end
  end
end
