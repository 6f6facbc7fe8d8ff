# frozen_string_literal: true

module Railgauge
  module System
    # Asks git about a folder, and leaves its repository as it was.
    module Git
      TIMEOUT_SECONDS = 600 #: Integer
      INHERITED_VARIABLE = /\A(HOME|PATH|XDG_CONFIG_HOME|GIT_CONFIG\w*)\z/ #: Regexp
      # Without optional locks, `git status` does not rewrite the user's index.
      READ_ONLY = {"GIT_OPTIONAL_LOCKS" => "0"}.freeze #: Hash[String, String]
      # Warnings come on the same stream as the answer.
      COMMIT_LINE = /^\h{40,}$/ #: Regexp

      # The commit that a folder is at, with "-dirty" after it if it has changes.
      #: (String) -> String?
      def self.revision(folder)
        commit = run(folder, "rev-parse", "HEAD").to_s[COMMIT_LINE]
        return unless commit

        changes = run(folder, "status", "--porcelain", "--untracked-files=no", "--", ".")
        changes.to_s.empty? ? commit : "#{commit}-dirty"
      end

      # What git printed, or nil if it failed.
      #: (String, *String, ?env: Hash[String, String]) -> String?
      def self.run(folder, *arguments, env: {})
        program = Executable.find("git")
        return unless program

        inherited = ENV.to_h.select { |name, _| name.match?(INHERITED_VARIABLE) }
        command = Command.new(argv: [program, *arguments], env: inherited.merge(env, READ_ONLY), chdir: folder)
        outcome = Child.capture(command, timeout_seconds: TIMEOUT_SECONDS)
        outcome.output if outcome.success
      end
    end
  end
end
