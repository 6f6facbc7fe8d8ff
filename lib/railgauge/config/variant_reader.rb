# frozen_string_literal: true

require "shellwords"

module Railgauge
  module Config
    # Checks the keys of one variant and makes a Variant of them.
    class VariantReader
      JIT_OFF = %w[false no none].freeze #: Array[String]
      JIT_ON = %w[true yes on].freeze #: Array[String]
      RUBY_NAME = /\A\w[\w.+@-]*\z/ #: Regexp
      LIBRARY_NAME = /\.(?:so|dylib)\b/ #: Regexp
      # The interpreter flags whose value may be a separate word.
      TAKES_A_WORD = /\A(?:
        -\w*[CEIXr] |
        --(?:enable|disable|(?:\w+-)?encoding|backtrace-limit|parser|crash-report)
      )\z/x #: Regexp

      # @rbs @folder: Folder

      #: (Folder) -> void
      def initialize(folder)
        @folder = folder
      end

      #: (String, Node) -> Variant
      def read(name, node)
        section = Section.new(Field.new(node, "variant #{Wording.quote(name)}"), Keys::VARIANT)
        given = {
          ruby: section.read("ruby") { |field| ruby(field) unless field.map? },
          build: section.read("ruby") { |field| build(field) if field.map? },
          ruby_flags: section.read("ruby_flags") { |field| ruby_flags(field) },
          env: section.read("env") { |field| Settings.env(field) },
          jit: section.read("jit") { |field| jit(field) },
          malloc: section.read("malloc") { |field| malloc(field) },
          gc: section.read("gc") { |field| Settings.gc(field) },
          requires: section.read("require") { |field| files(field, suffix: ".rb") },
          ref: section.read("ref") { |field| ref(field) },
          gemfile: section.read("gemfile") { |field| @folder.find_file(field) },
          after_boot: section["after_boot"]&.text,
          server: section.read("server") { |field| Settings.server(field) }
        }
        Variant.new(name:, locations: section.locations, **given.compact)
      end

      private

      #: (Field) -> String
      def ruby(field)
        return ruby_executable(field) if path?(field.text)
        return field.text if field.text.match?(RUBY_NAME)

        field.expected("a path or a version", hint: "write it like `3.3` or `/opt/ruby/bin/ruby`")
      end

      #: (Field) -> String
      def ruby_executable(field)
        path = @folder.find(field)
        path = File.join(path, "bin", "ruby") if File.directory?(path)
        return path if File.file?(path) && File.executable?(path)

        problem = File.file?(path) ? "not executable" : "not a file"
        field.expected("an executable, or a folder with bin/ruby", hint: "#{path} is #{problem}")
      end

      #: (Field) -> Build
      def build(field)
        section = Section.new(field, Keys::BUILD)
        source = section.fetch("source", hint: "write it like `ruby: #{Keys::BUILD.example}`")
        given = {
          source: source.text.match?(Build::REMOTE) ? source.text : @folder.find(source),
          ref: section.read("ref") { |revision| ref(revision) },
          patches: section.read("patch") { |patches| files(patches) },
          configure: section.read("configure") { |words| Words.command(words) },
          cflags: section.read("cflags") { |flags| flags.list.map(&:text).join(" ") }
        }
        Build.new(**given.compact)
      end

      #: (Field) -> Array[String]
      def ruby_flags(field)
        flags = field.list? ? field.list.map(&:text) : Shellwords.split(field.text)
        stray = stray_word(flags)
        return flags unless stray

        # Ruby would take the word for a script, and run that in place of the server.
        field.refuse("#{Wording.quote(stray)} in ruby_flags is not a flag",
          hint: "write it like `--yjit-call-threshold=10`, with plain hyphens")
      rescue ArgumentError
        field.refuse("ruby_flags has a quote that is not closed", hint: "close it, or write the flags as a list")
      end

      # The first word that is neither a flag nor the value of the one before it.
      #: (Array[String]) -> String?
      def stray_word(words)
        previous = ""
        words.each do |word|
          return word unless word.start_with?("-") || previous.match?(TAKES_A_WORD)

          previous = word
        end
        nil
      end

      #: (Field) -> String
      def jit(field)
        word = field.word
        return "off" if JIT_OFF.include?(word)

        field.refuse("jit `#{word}` does not say which JIT", hint: "did you mean `yjit`?") if JIT_ON.include?(word)
        field.choice(Variant::JITS)
      end

      #: (Field) -> String
      def malloc(field)
        return @folder.find_file(field) if path?(field.text) || field.text.match?(LIBRARY_NAME)

        field.choice(Variant::MALLOCS)
      end

      # `.` is the files as they are, which is also what no revision means.
      #: (Field) -> String?
      def ref(field)
        revision = field.text.strip
        return if revision == "."
        return revision unless revision.start_with?("-")

        field.expected("a git revision", hint: "write it like `main`, `HEAD~1` or `v2.0`")
      end

      #: (Field, ?suffix: String) -> Array[String]
      def files(field, suffix: "") = field.list.map { |item| @folder.find_file(item, suffix:) }

      #: (String) -> bool
      def path?(text) = text.include?("/") || text.start_with?("~", ".")
    end
  end
end
