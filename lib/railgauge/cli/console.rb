# frozen_string_literal: true

require "fileutils"

module Railgauge
  module CLI
    # The two output streams: results on one, and progress and errors on the other, free of secrets and control codes.
    class Console
      attr_reader :err #: IO

      # @rbs @out: IO

      #: (?out: IO, ?err: IO) -> void
      def initialize(out: $stdout, err: $stderr)
        @out = out
        @err = err
      end

      #: (Experiment) -> void
      def hide_secrets_of(experiment) = System::Masking::Known.add(System::Secrets.of(experiment).values)

      # A reader such as `head` may have seen enough.
      #: (String) -> void
      def show(text)
        @out.write(text)
        @out.flush
      rescue Errno::EPIPE
        nil
      end

      #: (Array[String]) -> void
      def show_lines(lines) = show("#{lines.join("\n")}\n")

      # Every JSON result opens with the number of its format.
      #: (Hash[Symbol, json]) -> void
      def show_json(fields) = show(Reports::Json.text({format: Reports::Json::FORMAT, **fields}))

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

      # What lower layers take as `notify`, since they may not print.
      #: () -> notify
      def notifier = ->(text) { tell(text) }

      #: (String) -> String
      def clean(text)
        lines = System::Masking::Known.scrub(text).lines(chomp: true)
        lines.map { |line| Reports::Text.safe(line) }.join("\n")
      end
    end
  end
end
