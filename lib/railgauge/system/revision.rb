# frozen_string_literal: true

module Railgauge
  module System
    # The git commit that a folder is at.
    module Revision
      #: (String) -> String?
      def self.of(folder)
        commit = git(folder, "rev-parse", "HEAD")&.[](/^\h{40,}$/)
        return unless commit

        git(folder, "status", "--porcelain", "--", ".").to_s.empty? ? commit : "#{commit}-dirty"
      end

      # Without optional locks, `git status` leaves the user's index alone.
      #: (String, *String) -> String?
      def self.git(folder, *arguments)
        program = Executable.find("git")
        return unless program

        env = ENV.to_h.slice("HOME", "PATH").merge("GIT_OPTIONAL_LOCKS" => "0")
        outcome = Child.capture(Command.new(argv: [program, *arguments], env:, chdir: folder))
        outcome.output if outcome.success
      end
      private_class_method :git
    end
  end
end
