# frozen_string_literal: true

module Railgauge
  # Where the user wrote something. A command-line argument has no line.
  class Location < Value
    defaults line: nil

    attr_reader :file #: String
    attr_reader :line #: Integer?

    #: () -> String
    def to_s = line ? "#{file}:#{line}" : file
  end
end
