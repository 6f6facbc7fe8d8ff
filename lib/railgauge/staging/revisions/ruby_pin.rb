# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # The Ruby that one of a project's files asks for.
      class RubyPin < Value
        MISE_FILES = %w[mise.toml .mise.toml .config/mise.toml .config/mise/config.toml].freeze #: Array[String]
        GEMFILES = StagedGemfile::NAMES #: Array[String]
        # In the order in which they count.
        FILES = [".ruby-version", *MISE_FILES, ".tool-versions", *GEMFILES].freeze #: Array[String]

        FIRST_WORD = /^[ \t]*([^\s#]+)/ #: Regexp
        TOOL_LINE = /^[ \t]*ruby[ \t]+([^\s#]+)/ #: Regexp
        MISE_TOOLS = /^[ \t]*\[tools\](.*?)(?=^[ \t]*\[|\z)/m #: Regexp
        MISE_RUBY = /^[ \t]*["']?(?:core:)?ruby["']?[ \t]*=[\s\[]*(?:\{[^}]*?\bversion\s*=\s*)?["']([^"']+)/ #: Regexp
        MISE_TABLE = /^[ \t]*\[tools\.ruby\][^\[]*?\bversion\s*=\s*["']([^"']+)/ #: Regexp
        GEMFILE_LINE = /^[ \t]*ruby[ \t(]+(["'][^#\n]*)/ #: Regexp
        QUOTED = /["']([^"']*)["']/ #: Regexp
        # A prefix, a patch level or a gemset, none of which tells one installed Ruby from another.
        TRIMMINGS = /\A(?:prefix:|ruby-)|-?p\d+(?=@|\z)|@.*/ #: Regexp
        EXACT = /\A(?:=\s*)?(\d[\w.]*)\z/ #: Regexp

        defaults name: nil, range: []

        # One of FILES.
        attr_reader :file #: String
        # Such as "3.4.1" or "jruby-9.4". Nil if it gives a range.
        attr_reader :name #: String?
        # Such as ">= 3.2".
        attr_reader :range #: Array[String]

        # Nil if the text asks for no Ruby, or for one that only running it could tell.
        #: (String, String) -> RubyPin?
        def self.parse(file, bytes)
          text = System::Utf8.scrubbed(bytes).delete_prefix("\uFEFF")
          return of_gemfile(file, text[GEMFILE_LINE, 1].to_s) if GEMFILES.include?(file)

          word = word_in(file, text)
          new(file:, name: word.gsub(TRIMMINGS, "")) unless word.nil? || word == "system"
        end

        #: (String, String) -> String?
        def self.word_in(file, text)
          return text[MISE_TOOLS, 1].to_s[MISE_RUBY, 1] || text[MISE_TABLE, 1] if MISE_FILES.include?(file)

          text[(file == ".tool-versions") ? TOOL_LINE : FIRST_WORD, 1]
        end

        #: (String, String) -> RubyPin?
        def self.of_gemfile(file, arguments)
          engine = option_in(arguments, "engine") || "ruby"
          engine_version = option_in(arguments, "engine_version")
          return new(file:, name: [engine, engine_version].compact.join("-")) if engine != "ruby"

          versions = arguments.sub(/:?[a-z_]+(:|\s*=>).*/, "").scan(QUOTED).flatten.compact
          return if versions.empty? || !versions.all?(Gem::Requirement::PATTERN)

          exact = versions.fetch(0)[EXACT, 1] if versions.one?
          exact ? new(file:, name: exact) : new(file:, range: versions)
        end

        #: (String, String) -> String?
        def self.option_in(arguments, key) = arguments[/\b#{key}(?::|\s*=>)\s*#{QUOTED}/, 1]
        private_class_method :word_in, :of_gemfile, :option_in

        #: () -> String
        def wanted = name || range.join(", ")

        #: (Rubies::Listing) -> bool
        def met_by?(listing)
          exact = name
          return listing.cruby? if exact == "latest"
          return listing.matches?(exact) || [exact, "ruby-#{exact}"].include?(listing.name) if exact

          listing.cruby? && Gem::Requirement.new(*range).satisfied_by?(Gem::Version.new(listing.numbers.join(".")))
        end
      end
    end
  end
end
