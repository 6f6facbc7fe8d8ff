# frozen_string_literal: true

require "json"

module Railgauge
  module ProbeClient
    # What the probes of one process tree have told the controller to mask.
    class SecretFeed
      # One line of it.
      class Disclosure < Reading
        defaults variables: {}, credentials: "", key: ""

        # Those that the program has set.
        attr_reader :variables #: Hash[String, String]
        # A file that it has decrypted, and the key to that.
        attr_reader :credentials #: String
        attr_reader :key #: String

        #: () -> Array[String]
        def secrets
          [*System::Secrets.in_own_variables(variables), *System::Masking::Documents.credentials(credentials), key]
        end
      end

      # @rbs @file: String
      # @rbs @taken_bytes: Integer

      #: (String) -> void
      def initialize(file)
        @file = file
        @taken_bytes = 0
      end

      # Nil once the trial's folder is gone. A line that is still being written is left for later.
      #: () -> Array[String]?
      def take
        whole_lines = File.binread(@file, nil, @taken_bytes).lines.select { |line| line.end_with?("\n") }
        @taken_bytes += whole_lines.sum(&:bytesize)
        whole_lines.uniq.flat_map { |line| secrets_in(line) }
      rescue Errno::ENOENT, Errno::ENOTDIR
        nil
      end

      private

      # A full disk may have cut a line short, and the error that says so must still be printed.
      #: (String) -> Array[String]
      def secrets_in(line)
        Disclosure.from_stored(JSON.parse(System::Utf8.scrubbed(line))).secrets
      rescue JSON::ParserError
        []
      end
    end
  end
end
