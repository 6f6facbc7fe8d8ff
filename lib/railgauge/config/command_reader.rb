# frozen_string_literal: true

module Railgauge
  module Config
    # Makes a workload of a `command`, with what is to be taken from its output.
    class CommandReader
      ASSIGNMENT = /\A\w+=/ #: Regexp
      BUNDLED_COMMAND = %r{\A(bundle exec|(\./)?bin/(rails|rake)|rails)( |\z)} #: Regexp
      METRIC_NAME = /\A[a-z][a-z0-9_]{0,31}\z/ #: Regexp

      # @rbs @folder: Folder
      # @rbs @section: Section

      #: (Folder, Section) -> void
      def initialize(folder, section)
        @folder = folder
        @section = section
      end

      #: (String, Field) -> Workload
      def read(name, field)
        words = words(field)
        root = @section.read("dir") { |dir| @folder.find_folder(dir) } || @folder.path
        bundled = Project.gemfile_in?(root) && words.join(" ").match?(BUNDLED_COMMAND)
        extracts = @section.read("extract") { |map| extracts(map) }
        checksum = @section.read("checksum") { |text| pattern(text) }
        Workload.command(name, words, root:, bundled:).with(extracts: extracts.to_a, checksum:)
      end

      private

      #: (Field) -> Array[String]
      def words(field)
        words = Words.command(field)
        program = words.grep_v(ASSIGNMENT).first.to_s
        field.refuse("the command names no program", hint: "write it like `[ruby, bin/job]`") if program.empty?
        words
      end

      #: (Field) -> Array[Extract]
      def extracts(field)
        entries = field.entries(example: Keys::EXTRACT.example)
        entries.map { |name, node| extract(name, Field.new(node, "extract.#{name}")) }
      end

      #: (String, Field) -> Extract
      def extract(name, field)
        if !name.match?(METRIC_NAME) || Metric::TABLE.key?(name)
          field.refuse("#{Wording.quote(name)} cannot name an extracted metric",
            hint: "use lower-case letters, digits and `_`, and no name of a standard metric")
        end
        section = Section.new(field, Keys::EXTRACT)
        pattern = pattern(section.fetch("pattern", hint: "write it like `#{Keys::EXTRACT.example}`"))
        better = section.fetch("better", hint: "add `better: higher` or `better: lower`").choice(%w[lower higher])
        Extract.new(name:, pattern:, better:)
      end

      #: (Field) -> String
      def pattern(field)
        Regexp.new(field.text).source
      rescue RegexpError => error
        problem = error.message.sub(%r{: /.*}m, "")
        field.refuse("#{field.label} is not a regular expression: #{problem}",
          hint: "write it in single quotes, like `'fps: (\\S+)'`")
      end
    end
  end
end
