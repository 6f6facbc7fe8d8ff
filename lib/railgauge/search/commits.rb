# frozen_string_literal: true

module Railgauge
  module Search
    # The commits from a good one to a bad one, along first parents, so that a merge counts as one.
    class Commits
      # Oldest first, with both ends.
      attr_reader :all #: Array[String]

      # @rbs @folder: String

      #: (String, String, String) -> void
      def initialize(folder, good, bad)
        @folder = folder
        raise InputError.new("#{folder} is not in a git repository", hint: "bisect needs its history") unless File.directory?(folder) && git("rev-parse", "--git-dir")

        first, last = resolve(good), resolve(bad)
        raise InputError.new("#{good} and #{bad} are the same commit", hint: "name an older good one") if first == last
        raise InputError.new("#{bad} is older than #{good}", hint: "the good commit comes first: `bisect #{bad} #{good}`") if git("merge-base", "--is-ancestor", last, first)
        raise InputError.new("#{good} is not an ancestor of #{bad}", hint: "start from their merge base; a shallow clone needs `git fetch --unshallow`") unless git("merge-base", "--is-ancestor", first, last)

        on_path = list("--ancestry-path", "#{first}..#{last}")
        @all = [first, *(list("--first-parent", "#{first}..#{last}") & on_path).reverse]
      end

      # Its short name and subject.
      #: (String) -> String
      def describe(commit) = git("log", "-1", "--no-show-signature", "--format=%h %s", commit).to_s.lines(chomp: true).last.to_s

      private

      #: (*String) -> Array[String]
      def list(*words) = git("rev-list", *words).to_s.lines(chomp: true).grep(/\A\h{40,}\z/)

      #: (String) -> String
      def resolve(ref)
        (git("rev-parse", "--verify", "--quiet", "#{ref}^{commit}")&.[](/^\h{40,}$/) unless ref.start_with?("-")) ||
          raise(InputError.new("git knows no revision #{ref}", hint: "check the name, or fetch it"))
      end

      #: (*String) -> String?
      def git(*words) = System::Git.run(@folder, *words)
    end
  end
end
