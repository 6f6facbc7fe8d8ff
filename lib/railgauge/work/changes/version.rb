# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # A file of Ruby or a template, as one revision has it. One that it lacks is empty.
      class Version
        RUBY = %w[.rb .ru .rake].freeze #: Array[String]
        # Such a line only gives others their place.
        JOINT = /
          \A\s*(?:<%-?|-)?\s*
          (?:end|else|begin|ensure|private|protected|public|rescue\b.*?|[})\],]+)
          \s*(?:-?%>)?\s*\z
        /x #: Regexp
        # And so does this, where it comes or goes together with what it opens.
        OPENING = Regexp.union(/\A\s*(?:class|module)\s/, RubyText::MAGIC) #: Regexp

        attr_reader :file #: String

        # @rbs @text: RubyText | TemplateText

        # Whether Ruby can tell which lines of such a file run.
        #: (String) -> bool
        def self.of_code?(path) = (RUBY + TemplateText::COMMENTS.keys).include?(File.extname(path))

        #: (String) -> void
        def initialize(file)
          @file = file
          bytes = File.file?(file) ? File.binread(file) : +""
          text = bytes.force_encoding(Encoding::UTF_8).scrub { |invalid| invalid.unpack1("H*").to_s }
          text = text.delete_prefix("\uFEFF")
          ending = File.extname(file)
          @text = RUBY.include?(ending) ? RubyText.new(text) : TemplateText.new(text, ending:)
        end

        # Its lines without their comments.
        #: () -> Array[String]
        def code = @text.code

        # Without empty lines too.
        #: () -> Array[String]
        def substance = code.grep(/\S/)

        # Those of a hunk's lines on this side that tell whether it ran. `whole` says that it only adds or deletes.
        #: (Range[Integer], whole: bool) -> Array[Integer]
        def telling(lines, whole:)
          filled = lines.select { |line| code_at(line).match?(/\S/) }
          telling = filled.reject { |line| code_at(line).match?(JOINT) || (whole && code_at(line).match?(OPENING)) }
          telling.empty? ? filled : telling
        end

        # Nil if Ruby has never compiled it.
        #: (Marks) -> (RubyRun | TemplateRun)?
        def run(marks)
          text = @text
          return (RubyRun.new(text, marks) if marks.units.any? { |unit| whole?(unit) }) if text.is_a?(RubyText)

          unit = marks.units.find(&:source)
          TemplateRun.new(unit, marks) if unit
        end

        private

        #: (Integer) -> String
        def code_at(line) = code.fetch(line - 1, "")

        # Libraries also evaluate code of their own under the name of their caller's file.
        #: (Marks::Unit) -> bool
        def whole?(unit)
          source = unit.source
          return true unless source

          above, found, = source.partition(@text.text)
          !found.empty? && unit.first_line + above.count("\n") == 1
        end
      end
    end
  end
end
