# frozen_string_literal: true

module Railgauge
  module Config
    # Makes a workload of a `script` or a `command`, and finds the folder and the Gemfile that it runs with.
    class ProgramReader
      GEMFILES = %w[Gemfile gems.rb].freeze #: Array[String]
      # A script of ruby-bench says so itself if it needs the Gemfile beside it.
      HARNESS = %r{harness/loader|^\s*require ["']harness["']|^\s*use_gemfile} #: Regexp
      BUNDLED_COMMAND = %r{\A(bundle exec|(\./)?bin/(rails|rake)|rails)( |\z)} #: Regexp
      MAX_SCRIPT_BYTES = 64 * 1024 * 1024 #: Integer

      # @rbs @folder: Folder
      # @rbs @section: Section

      #: (Folder, Section) -> void
      def initialize(folder, section)
        @folder = folder
        @section = section
      end

      #: (String, Field) -> Workload
      def script(name, field)
        file = @folder.file(field, suffix: ".rb")
        field.expected("a script of at most 64 MB", hint: "#{file} is larger") if File.size(file) > MAX_SCRIPT_BYTES
        script_at(name, file).with(arguments: @section.read("arguments") { |words| Words.command(words) }.to_a)
      end

      #: (String, String) -> Workload
      def script_at(name, file)
        text = File.binread(file)
        harness = text.match?(HARNESS)
        root = dir || (harness ? File.dirname(file) : project_of(File.dirname(file)))
        Workload.script(name, file, root:, bundled: gemfile?(root) && (!harness || text.include?("use_gemfile")))
      end

      #: (String, Field) -> Workload
      def command(name, field)
        words = Words.command(field)
        field.refuse("the command names no program", hint: "write it like `[ruby, bin/job]`") if words.grep_v(/\A\w+=/).first.to_s.empty?
        root = dir || @folder.path
        Workload.command(name, words, root:, bundled: gemfile?(root) && words.join(" ").match?(BUNDLED_COMMAND))
          .with(extracts: @section.read("extract") { |map| extracts(map) }.to_a, checksum: @section.read("checksum") { |text| pattern(text) })
      end

      private

      #: () -> String?
      def dir
        @section.read("dir") { |field| @folder.find(field).tap { |found| field.expected("a folder", hint: "#{found} is not one") unless File.directory?(found) } }
      end

      #: (String) -> bool
      def gemfile?(folder) = GEMFILES.any? { |name| File.file?(File.join(folder, name)) }

      # The nearest folder with a Gemfile, up to the top of the repository or, outside one, a single step.
      #: (String) -> String
      def project_of(folder)
        above = (0..folder.count("/")).map { |steps| File.dirname(folder, steps) }
        top = above.index { |each| File.exist?(File.join(each, ".git")) } || 1
        above.first(top + 1).find { |each| gemfile?(each) } || folder
      end

      #: (Field) -> Array[Extract]
      def extracts(field)
        field.entries(example: Keys::EXTRACT.example).map do |name, node|
          entry = Field.new(node, "extract.#{name}")
          if !name.match?(/\A[a-z][a-z0-9_]{0,31}\z/) || Metric::TABLE.key?(name)
            entry.refuse("#{Wording.quote(name)} cannot name an extracted metric", hint: "use lower-case letters, digits and `_`, and no name of a standard metric")
          end
          section = Section.new(entry, Keys::EXTRACT)
          Extract.new(
            name:, pattern: pattern(section.fetch("pattern", hint: "write it like `#{Keys::EXTRACT.example}`")),
            better: section.fetch("better", hint: "add `better: higher` or `better: lower`").choice(%w[lower higher])
          )
        end
      end

      #: (Field) -> String
      def pattern(field)
        Regexp.new(field.text).source
      rescue RegexpError => error
        field.refuse("#{field.label} is not a regular expression: #{error.message.sub(%r{: /.*}m, "")}", hint: "write it in single quotes, like `'fps: (\\S+)'`")
      end
    end
  end
end
