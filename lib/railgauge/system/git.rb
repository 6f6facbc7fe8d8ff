# frozen_string_literal: true

module Railgauge
  module System
    # Asks git about a folder, and leaves its repository as it was.
    module Git
      TIMEOUT_SECONDS = 600 #: Integer

      # The commit that a folder is at, with "-dirty" after it if it has changes.
      #: (String) -> String?
      def self.revision(folder)
        commit = run(folder, "rev-parse", "HEAD")&.[](/^\h{40,}$/)
        return unless commit

        run(folder, "status", "--porcelain", "--untracked-files=no", "--", ".").to_s.empty? ? commit : "#{commit}-dirty"
      end

      # Nil if it fails. Without optional locks, `git status` does not rewrite the user's index.
      #: (String, *String, ?env: Hash[String, String]) -> String?
      def self.run(folder, *arguments, env: {})
        program = Executable.find("git")
        return unless program

        env = ENV.to_h.select { |name, _| name.match?(/\A(HOME|PATH|XDG_CONFIG_HOME|GIT_CONFIG\w*)\z/) }.merge(env, {"GIT_OPTIONAL_LOCKS" => "0"})
        outcome = Child.capture(Command.new(argv: [program, *arguments], env:, chdir: folder), timeout_seconds: TIMEOUT_SECONDS)
        outcome.output if outcome.success
      end
    end
  end
end
