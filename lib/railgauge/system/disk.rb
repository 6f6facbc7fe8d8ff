# frozen_string_literal: true

module Railgauge
  module System
    # The file system that a folder lies on.
    module Disk
      FREE_KILOBYTES = /(\d+) +\d+% / #: Regexp

      # Nil if the folder is not there, or cannot be seen.
      #: (String) -> Integer?
      def self.free_bytes(folder)
        command = Command.new(argv: [Executable.find("df") || "/bin/df", "-Pk", folder], env: {})
        kilobytes = Child.capture(command).output[FREE_KILOBYTES, 1]
        kilobytes.to_i * 1024 if kilobytes
      end
    end
  end
end
