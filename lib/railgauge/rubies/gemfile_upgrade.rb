# frozen_string_literal: true

module Railgauge
  module Rubies
    # Rewrites a copy of a Gemfile for another Ruby than the app's own.
    class GemfileUpgrade
      # By the version from which a Gemfile must name them. Those that few apps load and that need C libraries are left
      # out.
      LEFT_STANDARD_LIBRARY = {
        "3.0" => %w[rexml rss webrick],
        "3.1" => %w[matrix net-ftp net-imap net-pop net-smtp prime],
        "3.3" => %w[racc],
        "3.4" => %w[abbrev base64 bigdecimal csv drb getoptlong mutex_m observer],
        "4.0" => %w[benchmark cgi logger ostruct pstore]
      }.freeze #: Hash[String, Array[String]]

      # The pin to one Ruby can be written in many ways, so its method is replaced.
      IGNORE_PIN = "def ruby(*) end; " #: String
      LOCKED_RUBY = /^RUBY VERSION\r?\n.*\n(\r?\n)?/ #: Regexp

      # @rbs @from: Gem::Version
      # @rbs @to: Gem::Version

      #: (from: String, to: String) -> void
      def initialize(from:, to:)
        @from = Gem::Version.new(from)
        @to = Gem::Version.new(to)
      end

      # What it puts in front shares the first line, to keep line numbers. Only `=begin` must start a line.
      #: (String, lock: String?) -> String
      def gemfile(text, lock:)
        body = text.delete_prefix("\uFEFF")
        body = "\n#{body}" if body.start_with?("=begin")
        missing = departed_gems.reject { |name| lock&.match?(/^ {4}#{name} \(/) }
        additions = missing.map { |name| gem_line(name) }
        "#{IGNORE_PIN}#{body}\n#{additions.join}"
      end

      #: (String) -> String
      def lock(text) = text.sub(LOCKED_RUBY, "")

      private

      # The gems that the older Ruby had in its standard library, and the newer has not.
      #: () -> Array[String]
      def departed_gems
        departures = LEFT_STANDARD_LIBRARY.select do |version, _|
          left_in = Gem::Version.new(version)
          @from < left_in && left_in <= @to
        end
        departures.values.flatten
      end

      # This text enters the key of a cached bundle.
      #: (String) -> String
      def gem_line(name)
        "gem #{name.inspect}, require: false unless dependencies.any? { |each| each.name == #{name.inspect} }\n"
      end
    end
  end
end
