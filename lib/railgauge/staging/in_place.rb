# frozen_string_literal: true

module Railgauge
  module Staging
    # Stands in for an AppCopy where a script or command runs in its own folder: one of Railgauge's, which writes
    # nothing, or one that the user has let it write to. Nothing is put back.
    class InPlace
      attr_reader :root #: String

      #: (String) -> void
      def initialize(root)
        @root = root
      end

      #: (String, within: String) -> String
      def counterpart(file, within:) = file

      #: () -> void
      def reset = nil
    end
  end
end
