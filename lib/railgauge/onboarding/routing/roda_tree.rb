# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # Reads the fixed paths of a Roda app from its source, where indentation shows which branch a line is in.
      module RodaTree
        BRANCH = /\A\s*(?:r\.(?<verb>on|is|get|post|put|patch|delete)|(?<verb>hash_branch))\b(?<rest>.*)/ #: Regexp
        ARGUMENTS = /\A\(?(.*?)\)?\s*(?:\bdo\b|\{|\z)/ #: Regexp
        SEGMENT = %r{\A["']([\w./-]+)["']\z} #: Regexp
        READING = %w[on is get hash_branch].freeze #: Array[String]

        #: (String) -> Array[String]
        def self.paths_in(source)
          open = {} #: Hash[Integer, Array[String]?]
          source.each_line.filter_map do |line|
            branch = BRANCH.match(line)
            next unless branch

            depth = line[/\A\s*/].to_s.size
            open.delete_if { |indent, _| indent >= depth }
            open[depth] = READING.include?(branch[:verb].to_s) ? segments_of(branch[:rest].to_s) : nil
            "/#{open.values.join("/")}".squeeze("/").sub(%r{(?<=.)/\z}, "") if open.values.all?
          end
        end

        # Nil if one is not fixed, such as `Integer`.
        #: (String) -> Array[String]?
        def self.segments_of(rest)
          arguments = rest.strip[ARGUMENTS, 1].to_s.split(",").map(&:strip) - ["true"]
          segments = arguments.filter_map { |argument| argument[SEGMENT, 1] }
          segments if segments.size == arguments.size
        end
        private_class_method :segments_of
      end
    end
  end
end
