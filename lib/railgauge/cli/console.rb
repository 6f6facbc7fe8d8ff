# frozen_string_literal: true

require "fileutils"

module Railgauge
  module CLI
    # The two output streams: results on one, and progress and errors on the other, free of secrets and control codes.
    class Console
      attr_reader :err #: untyped
      attr_writer :secrets #: System::Secrets

      # @rbs @out: untyped

      #: (?out: untyped, ?err: untyped) -> void
      def initialize(out: $stdout, err: $stderr)
        @out = out
        @err = err
        @secrets = System::Secrets.new([ENV.to_h])
      end

      # A reader such as `head` may have seen enough.
      #: (String) -> void
      def result(text)
        @out.write(text)
        @out.flush
      rescue Errno::EPIPE
        nil
      end

      # A result that goes to a file.
      #: (String, String, ?mode: String) -> void
      def save(file, text, mode: "w")
        FileUtils.mkdir_p(File.dirname(file))
        File.write(file, text, mode:)
      rescue Errno::EISDIR, Errno::EACCES, Errno::ENOTDIR, Errno::EEXIST, Errno::ENOENT, Errno::EROFS => error
        raise InputError, "cannot write #{file}: #{System::Reason.of(error)}"
      end

      # A run is worth more than its progress, so a closed or full stream does not end it.
      #: (String) -> void
      def tell(text)
        err.puts(clean(text))
      rescue SystemCallError
        nil
      end

      #: (String) -> String
      def clean(text) = @secrets.scrub(text).lines(chomp: true).map { |line| Reports::Text.safe(line) }.join("\n")
    end
  end
end
