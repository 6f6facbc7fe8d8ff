# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # An exception in the measured program.
    class RaisedError < Reading
      defaults message: "", backtrace: []

      # Nil for a class that has no name.
      attr_reader :class_name #: String?
      attr_reader :message #: String
      attr_reader :backtrace #: Array[String]

      # @rbs override
      def self.stored_fields(object) = super.merge(class_name: object["class"])

      # In one line.
      #: () -> String
      def summary = "#{class_name}: #{opening(lines: 1, characters: 200)}"

      # With the start of a long message.
      #: () -> String
      def headline = "#{class_name}: #{opening(lines: 8, characters: 1000)}"

      private

      # It is masked first, since half of a secret could no longer be found.
      #: (lines: Integer, characters: Integer) -> String
      def opening(lines:, characters:)
        System::Masking::Known.scrub(message).lines.first(lines).join.strip[0, characters].to_s
      end
    end
  end
end
