# frozen_string_literal: true

module Railgauge
  module Rubies
    # What Bundler last said of a bundle, where nothing but its Gemfile, lock file and settings can have a say in that.
    class KnownListing
      # A Gemfile with any other word is a program, which may read whatever it likes.
      PLAIN_WORDS = %w[
        source gem group platform platforms git_source git github do end true false nil repo repo_name
      ].freeze #: Array[String]
      # The `ruby` line chooses no gem, nor does the usual one for GitHub. Texts, symbols and labels run no code.
      IDLE = /
        ^ruby[ (][^;\n]*$ | "https:\/\/github\.com\/\#\{\w+\}\.git" |
        "(?:[^"\#\\\n])*" | '[^'\\\n]*' | %[wi]\[[\w\s\/.-]*\] | (?<![\w:]):\w+ | \w+:(?!:) | \#.*
      /nx #: Regexp
      # Ends each line that GemfileUpgrade adds.
      UNLESS_NAMED = / unless dependencies\.any\? \{ \|each\| each\.name == "[\w-]+" \}$/n #: Regexp
      PUNCTUATION = /\A[\s,()\[\]{}|=>]*\z/n #: Regexp
      # A path gem's gemspec is a program too, and so is that of a git gem which Bundler takes from a local folder.
      LOCAL_SOURCE = /^(PATH|PLUGIN SOURCE)\b|BUNDLE_LOCAL__/n #: Regexp

      # @rbs @shelf: System::Caching::Shelf
      # @rbs @key: String?

      # The command is the one that lists the gems.
      #: (Interpreter, System::Command, gemfile: String, lock: String) -> void
      def initialize(ruby, command, gemfile:, lock:)
        @shelf = System::Caching::Shelf.new("setup")
        text = File.binread(gemfile)
        settings = settings_of(command, gemfile)
        plain = plain?(text) && [lock.b, *settings].none?(LOCAL_SOURCE)
        terms = ["gems", ruby.fingerprint, *command.argv, text, lock, *settings]
        @key = plain ? System::Cache.key(*terms.map(&:b)) : nil
      end

      # The block asks Bundler. A cache that has lost some of the gems must be filled again.
      #: () { () -> Bundle? } -> Bundle?
      def fetch
        key = @key
        return yield unless key

        known, folders = @shelf.open(key) { |entry| Marshal.load(entry.read) }
        return known if known && folders.all? { |folder| File.directory?(folder) }

        yield&.tap do |bundle|
          present = bundle.load_paths.values.flatten.select { |folder| File.directory?(folder) }
          @shelf.write(key, Marshal.dump([bundle, present]))
        end
      end

      private

      #: (String) -> bool
      def plain?(text)
        code = own_part_of(text).gsub(IDLE, " ")
        (code.scan(/\w+/n) - PLAIN_WORDS).empty? && code.gsub(/\w+/n, "").match?(PUNCTUATION)
      end

      # Without what Railgauge has added, which reads nothing.
      #: (String) -> String
      def own_part_of(text)
        own = text.delete_prefix(GemfileUpgrade::IGNORE_PIN).delete_suffix(BundleInstaller::WITHOUT_IDLE_GIT_GEMS)
        own.gsub(UNLESS_NAMED, "")
      end

      #: (System::Command, String) -> Array[String]
      def settings_of(command, gemfile)
        env = command.env
        variables = env.select { |name, _| name.start_with?("BUNDLE", "GEM", "RUBY") }.except("BUNDLE_GEMFILE")
        of_user = env["BUNDLE_USER_CONFIG"] || File.join(env["BUNDLE_USER_HOME"] || "#{env["HOME"]}/.bundle", "config")
        own = File.absolute_path(File.join(env["BUNDLE_APP_CONFIG"] || ".bundle", "config"), File.dirname(gemfile))
        files = [own, of_user, env["BUNDLE_CONFIG"].to_s].map { |file| File.file?(file) ? File.binread(file) : "" }
        [*System::Caching::Surroundings.variables(variables), *files, System::Caching::Surroundings.own_code]
      end
    end
  end
end
