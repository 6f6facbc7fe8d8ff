# frozen_string_literal: true

module Railgauge
  module Rubies
    # An executable that looks like a Ruby, and where it was found. Nothing has run it yet.
    class Installation < Value
      attr_reader :executable #: String
      # The version manager that has it, or "PATH".
      attr_reader :source #: String
      # That of its install folder, if a version manager has it.
      attr_reader :name #: String?
    end
  end
end
