# frozen_string_literal: true

module Railgauge
  module System
    # Asks git about a folder, and leaves its repository as it was.
    module Git
      TIMEOUT_SECONDS = 600 #: Integer
      INHERITED_VARIABLE = /\A(HOME|PATH|XDG_CONFIG_HOME|GIT_CONFIG\w*)\z/ #: Regexp
      # Without optional locks, `git status` does not rewrite the user's index. A partial clone fetches nothing.
      READ_ONLY = {"GIT_OPTIONAL_LOCKS" => "0", "GIT_NO_LAZY_FETCH" => "1"}.freeze #: Hash[String, String]
      # No hook or monitor runs. Nor does Git LFS, which downloads, and installs hooks of its own.
      SETTINGS = %w[
        core.hooksPath=/dev/null core.fsmonitor=
        filter.lfs.process= filter.lfs.smudge= filter.lfs.clean= filter.lfs.required=false
      ].flat_map { |setting| ["-c", setting] }.freeze #: Array[String]
      PLAIN_DIFF = %w[
        --no-index --no-ext-diff --no-textconv --no-color --no-renames --text --inter-hunk-context=0 --indent-heuristic
      ].freeze #: Array[String]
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

      # The name of a commit's files, whatever its history is.
      #: (String, String) -> String?
      def self.tree(folder, commit) = run(folder, "rev-parse", "#{commit}^{tree}").to_s[COMMIT_LINE]

      # An answer of one line, without the warnings before it. Nil if git failed.
      #: (String, *String) -> String?
      def self.line(folder, *arguments)
        output = run(folder, *arguments)
        output.lines(chomp: true).last.to_s if output
      end

      # What git printed, or nil if it failed.
      #: (String, *String, ?env: Hash[String, String]) -> String?
      def self.run(folder, *arguments, env: {})
        outcome = capture(folder, arguments, env)
        outcome.output if outcome&.success
      end

      # How many folders lie between the top of a repository and this one. Zero outside a repository.
      #: (String) -> Integer
      def self.depth(folder) = line(folder, "rev-parse", "--show-prefix").to_s.count("/")

      # The lines in which two folders within this one differ, without context, and whatever the user has configured.
      # git fails whenever they do.
      #: (String, String, String) -> String
      def self.patch(folder, before, after)
        capture(folder, ["diff", *PLAIN_DIFF, "-U0", before, after], {})&.output.to_s
      end

      # The hunks that turn one text into the other, byte for byte, with so many lines around each change.
      #: (String, String, context: Integer) -> String
      def self.hunks(before, after, context:)
        Scratch.open do |folder|
          {"before" => before, "after" => after, "diff" => ""}.each do |name, text|
            File.binwrite(File.join(folder, name), text)
          end
          options = [*PLAIN_DIFF, "-U#{context}", "--output=diff"]
          capture(folder, ["-c", "core.autocrlf=false", "diff", *options, "before", "after"], {})
          File.binread(File.join(folder, "diff"))[/^@@ .*/mn].to_s
        end
      end

      #: (String, Array[String], Hash[String, String]) -> Outcome?
      def self.capture(folder, arguments, env)
        program = Executable.find("git")
        return unless program

        inherited = ENV.to_h.select { |name, _| name.match?(INHERITED_VARIABLE) }
        argv = [program, *SETTINGS, *arguments]
        command = Command.new(argv:, env: inherited.merge(env, READ_ONLY), chdir: folder)
        Child.capture(command, timeout_seconds: TIMEOUT_SECONDS)
      end

      private_class_method :capture
    end
  end
end
