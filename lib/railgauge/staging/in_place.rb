# frozen_string_literal: true

module Railgauge
  module Staging
    # The user's own folder, standing in for an AppCopy. Railgauge writes nothing there, so there is nothing to put
    # back.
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
