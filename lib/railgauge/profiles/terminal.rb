# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile or an explanation for people: sentences, the top methods, findings and caveats.
    module Terminal
      #: (Profile) -> String
      def self.profile(profile)
        wording = Wording.new(profile)
        findings = list("Findings:", wording.findings)
        caveats = list("Caveats:", profile.caveats.map(&:message))
        fence = profile.fence_notes.lines
        join_blocks([wrapped(wording.sentences), *MethodTables.of_profile(profile), findings, fence, caveats])
      end

      #: (Explanation) -> String
      def self.explanation(explanation)
        caveats = list("Caveats:", explanation.caveats.map(&:message).uniq)
        fence = explanation.variant.fence_notes.lines
        join_blocks([wrapped(Wording.explained(explanation)), MethodTables.of_changes(explanation), fence, caveats])
      end

      #: (Array[String]) -> Array[String]
      def self.wrapped(sentences) = sentences.flat_map { |sentence| Reports::Text.wrap(sentence) }

      #: (String, Array[String]) -> Array[String]
      def self.list(title, items)
        return [] if items.empty?

        [title, *items.flat_map { |item| Reports::Text.wrap(item, first: "  - ", rest: "    ") }]
      end

      # A block is a list of lines, and a blank line parts it from the next.
      #: (Array[Array[String]]) -> String
      def self.join_blocks(blocks)
        paragraphs = blocks.reject(&:empty?).map { |lines| lines.join("\n") }
        "#{paragraphs.join("\n\n")}\n"
      end

      private_class_method :wrapped, :list, :join_blocks
    end
  end
end
