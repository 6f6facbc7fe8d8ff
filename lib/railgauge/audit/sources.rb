# frozen_string_literal: true

module Railgauge
  module Audit
    # The app's files as they were profiled. Each is read when it is first asked for, and then kept.
    class Sources
      # Of a file that is patched.
      MOST_BYTES = 1024 * 1024 #: Integer

      attr_reader :root #: String

      # @rbs @sources: Hash[String, Search::Code::Source?]

      #: (String) -> void
      def initialize(root)
        @root = root
        @sources = {}
      end

      # Nil unless it is Ruby or ERB, and lies in the app itself.
      #: (String) -> Search::Code::Source?
      def [](path) = @sources.fetch(path) { @sources[path] = read(path) }

      # Nil for one that has not been asked for.
      #: (String) -> String?
      def text_of(path) = @sources[path]&.text

      private

      #: (String) -> Search::Code::Source?
      def read(path)
        file = File.join(root, path)
        return unless Search::Code::Source.readable?(path) && File.file?(file) && File.size(file) <= MOST_BYTES

        Search::Code::Source.new(path, File.binread(file)) if File.realpath(file) == file
      end
    end
  end
end
