# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile or an explanation for people: sentences, the top methods, findings and caveats.
    module Terminal
      # In columns.
      WIDEST_OWNER = 60 #: Integer

      #: (Profile) -> String
      def self.profile(profile)
        wording = Wording.new(profile)
        owners = OwnerTables.new(profile).to_h.flat_map { |title, sheet| [["#{title}:"], table(sheet)] }
        methods = MethodTables.of_profile(profile)
        findings = Reports::Text.list("Findings:", wording.findings)
        caveats = Reports::Text.list("Caveats:", profile.caveats.map(&:message))
        fence = profile.fence_notes.lines
        Reports::Text.paragraphs([wrapped(wording.sentences), *owners, *methods, findings, fence, caveats])
      end

      #: (Explanation) -> String
      def self.explanation(explanation)
        caveats = Reports::Text.list("Caveats:", explanation.caveats.map(&:message).uniq)
        fence = explanation.variant.fence_notes.lines
        sentences = wrapped(Wording.explained(explanation))
        tables = explanation.tables.map { |title, sheet| ["#{title}:", *table(sheet)] }
        Reports::Text.paragraphs([sentences, MethodTables.of_changes(explanation), *tables, fence, caveats])
      end

      #: (Array[String]) -> Array[String]
      def self.wrapped(sentences) = sentences.flat_map { |sentence| Reports::Text.wrap(sentence) }

      #: (Reports::Sheet) -> Array[String]
      def self.table(sheet)
        rows = sheet.body.map do |name, *figures|
          ["  #{Reports::Text.truncate_start(Reports::Text.safe(name.to_s), WIDEST_OWNER)}", *figures]
        end
        Reports::Grid.new([sheet.head, *rows]).lines
      end

      private_class_method :wrapped, :table
    end
  end
end
