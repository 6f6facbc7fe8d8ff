# frozen_string_literal: true

module Railgauge
  module Staging
    # The folder of Railgauge's own scripts, standing in for an AppCopy. They write nothing, so nothing is put back.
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
