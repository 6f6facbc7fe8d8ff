# frozen_string_literal: true

module Railgauge
  module Audit
    # A patch for `git apply` at the app's root.
    class PatchFile < Value
      defaults path: nil

      # Lines around each change. Fewer may leave a secret out.
      CONTEXTS = [3, 1].freeze #: Array[Integer]
      HEADER = %r{\A(--- (a/|/dev/null)|\+\+\+ b/)} #: Regexp

      attr_reader :text #: String
      # Where it was saved.
      attr_reader :path #: String?

      # Nil if it would hold a secret.
      #: (Array[Search::Code::Edit], Sources) -> PatchFile?
      def self.of(edits, sources)
        texts = CONTEXTS.lazy.map { |context| text_of(edits, sources, context:) }
        text = texts.find do |candidate|
          readable = System::Utf8.scrubbed(candidate)
          System::Masking::Known.secrets.scrub_code(readable) == readable
        end
        new(text:) if text
      end

      #: (Array[Search::Code::Edit], Sources, context: Integer) -> String
      def self.text_of(edits, sources, context:)
        diffs = edits.group_by(&:path).sort_by(&:first).map do |path, own|
          before = sources.text_of(path)
          Search::Code::Diff.of_file(path, before, Search::Code::Edit.apply(before.to_s, own), context:)
        end
        diffs.join
      end
      private_class_method :text_of

      # Those that it takes away and adds, each after its sign.
      #: () -> Array[String]
      def changed_lines = System::Utf8.scrubbed(text).lines(chomp: true).grep(/\A[-+]/).grep_v(HEADER)
    end
  end
end
