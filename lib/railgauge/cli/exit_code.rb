# frozen_string_literal: true

module Railgauge
  module CLI
    # What the command's exit status means. docs/commands.md lists these for users.
    module ExitCode
      DONE = 0 #: Integer
      GATE_FAILED = 1 #: Integer
      BAD_INPUT = 2 #: Integer
      NOT_MEASURED = 3 #: Integer
      # The signal's number is added to this, as a shell does.
      SIGNALLED = 128 #: Integer
    end
  end
end
