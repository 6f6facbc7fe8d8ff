# frozen_string_literal: true

module Railgauge
  module Importers
    # The base of the classes that each make observations of one tool's file. ResultFiles lists them.
    class Reader
      # @rbs @file: InputFile

      #: (InputFile) -> void
      def initialize(file)
        @file = file
      end

      #: () -> Tool
      def tool = raise(NotImplementedError)

      # Whether the file has the shape that this tool writes.
      #: () -> bool
      def recognizes_file? = raise(NotImplementedError)

      #: () -> Array[Observation]
      def read = raise(NotImplementedError)
    end
  end
end
