# frozen_string_literal: true

module Railgauge
  module Rubies
    # Rewrites a copy of a Gemfile for another Ruby than the app's own.
    class GemfileUpgrade
      # By the version from which a Gemfile must name them. Those that few apps load and that need C libraries are left out.
      LEFT_STANDARD_LIBRARY = {
        "3.0" => %w[rexml rss webrick], "3.1" => %w[matrix net-ftp net-imap net-pop net-smtp prime], "3.3" => %w[racc],
        "3.4" => %w[abbrev base64 bigdecimal csv drb getoptlong mutex_m observer], "4.0" => %w[benchmark cgi logger ostruct pstore]
      }.freeze #: Hash[String, Array[String]]

      # @rbs @from: Gem::Version
      # @rbs @to: Gem::Version

      #: (from: String, to: String) -> void
      def initialize(from:, to:)
        @from = Gem::Version.new(from)
        @to = Gem::Version.new(to)
      end

      # The pin can be written in many ways, so its method is replaced. That goes on the first line, to keep line numbers.
      #: (String, lock: String?) -> String
      def gemfile(text, lock:)
        added = departed.reject { |name| lock&.match?(/^ {4}#{name} \(/) }
        lines = added.map { |name| "gem #{name.inspect}, require: false unless dependencies.any? { |each| each.name == #{name.inspect} }\n" }
        "def ruby(*) end; #{text.delete_prefix("\uFEFF").sub(/\A(?==begin)/, "\n")}\n#{lines.join}"
      end

      #: (String) -> String
      def lock(text) = text.sub(/^RUBY VERSION\r?\n.*\n(\r?\n)?/, "")

      private

      #: () -> Array[String]
      def departed = LEFT_STANDARD_LIBRARY.select { |version, _| Gem::Version.new(version).then { |left| @from < left && left <= @to } }.values.flatten
    end
  end
end
