# frozen_string_literal: true

require "shellwords"

module Railgauge
  module Config
    # Checks the keys of one variant and makes a Variant of them.
    class VariantReader
      JIT_OFF = %w[false no none].freeze #: Array[String]
      JIT_ON = %w[true yes on].freeze #: Array[String]
      # The interpreter flags whose value may be a separate word.
      TAKES_A_WORD = /\A(?:-\w*[CEIXr]|--(?:enable|disable|(?:\w+-)?encoding|backtrace-limit|parser|crash-report))\z/ #: Regexp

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
          requires: section["require"]&.list&.map { |field| @folder.file(field, suffix: ".rb") },
          ref: section.read("ref") { |field| ref(field) },
          gemfile: section.read("gemfile") { |field| @folder.file(field) },
          after_boot: section["after_boot"]&.text,
          server: section.read("server") { |field| Settings.server(field) }
        }
        Variant.new(name:, locations: section.locations, **given.compact)
      end

      private

      #: (Field) -> String
      def ruby(field)
        return ruby_executable(field) if path?(field.text)
        return field.text if field.text.match?(/\A\w[\w.+@-]*\z/)

        field.expected("a path or a version", hint: "write it like `3.3` or `/opt/ruby/bin/ruby`")
      end

      #: (Field) -> Build
      def build(field)
        section = Section.new(field, Keys::BUILD)
        source = section.fetch("source", hint: "write it like `ruby: #{Keys::BUILD.example}`")
        Build.new(
          source: source.text.match?(Build::REMOTE) ? source.text : @folder.find(source), ref: section.read("ref") { |given| ref(given) },
          patches: section["patch"]&.list&.map { |patch| @folder.file(patch) } || [],
          configure: section.read("configure") { |words| Words.command(words) }.to_a, cflags: section["cflags"]&.list&.map(&:text)&.join(" ")
        )
      end

      #: (Field) -> String
      def ruby_executable(field)
        found = @folder.find(field)
        found = File.join(found, "bin", "ruby") if File.directory?(found)
        return found if File.file?(found) && File.executable?(found)

        field.expected("an executable, or a folder with bin/ruby",
          hint: "#{found} is #{File.file?(found) ? "not executable" : "not a file"}")
      end

      #: (Field) -> Array[String]
      def ruby_flags(field)
        flags = (field.node.kind == :list) ? field.list.map(&:text) : Shellwords.split(field.text)
        stray = flags.zip(["", *flags]).find { |flag, before| !flag.start_with?("-") && !before&.match?(TAKES_A_WORD) }&.first
        return flags unless stray

        # Ruby would take the word for a script, and run that in place of the server.
        field.refuse("#{Wording.quote(stray)} in ruby_flags is not a flag",
          hint: "write it like `--yjit-call-threshold=10`, with plain hyphens")
      rescue ArgumentError
        field.refuse("ruby_flags has a quote that is not closed", hint: "close it, or write the flags as a list")
      end

      #: (Field) -> String
      def jit(field)
        return "off" if JIT_OFF.include?(field.word)

        field.refuse("jit `#{field.word}` does not say which JIT", hint: "did you mean `yjit`?") if JIT_ON.include?(field.word)
        field.choice(Variant::JITS)
      end

      #: (Field) -> String
      def malloc(field)
        library = path?(field.text) || field.text.match?(/\.(?:so|dylib)\b/)
        library ? @folder.file(field) : field.choice(Variant::MALLOCS)
      end

      # `.` is the files as they are, which is also what no revision means.
      #: (Field) -> String?
      def ref(field)
        text = field.text.strip
        return if text == "."

        text.start_with?("-") ? field.expected("a git revision", hint: "write it like `main`, `HEAD~1` or `v2.0`") : text
      end

      #: (String) -> bool
      def path?(text) = text.include?("/") || text.start_with?("~", ".")
    end
  end
end
