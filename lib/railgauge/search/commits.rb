# frozen_string_literal: true

module Railgauge
  module Search
    # The commits from a good one to a bad one, along first parents, so that a merge counts as one.
    class Commits
      # Git's warnings come mixed with its answer, so only whole lines like this count.
      FULL_NAME = /^\h{40,}$/ #: Regexp
      SHORT_LENGTH = 10 #: Integer

      # Oldest first, with both ends.
      attr_reader :all #: Array[String]
      attr_reader :good #: String
      attr_reader :bad #: String

      # @rbs @folder: String

      #: (String) -> String
      def self.abbreviate(commit) = commit[0, SHORT_LENGTH].to_s

      # With `only_ends`, neither need descend from the other.
      #: (String, String, String, ?only_ends: bool) -> void
      def initialize(folder, good_ref, bad_ref, only_ends: false)
        @folder = folder
        refuse("#{folder} is not in a git repository", hint: "bisect needs its history") unless repository?

        @good = resolve(good_ref)
        @bad = resolve(bad_ref)
        check_order(good_ref, bad_ref) unless only_ends
        @all = only_ends ? [good, bad] : [good, *after_good]
      end

      # Its short name and subject.
      #: (String) -> String
      def describe(commit)
        output = git("log", "-1", "--no-show-signature", "--format=%h %s", commit).to_s
        output.lines(chomp: true).last.to_s
      end

      private

      #: () -> bool
      def repository? = File.directory?(@folder) && !git("rev-parse", "--git-dir").nil?

      #: (String) -> String
      def resolve(ref)
        # Git would take such a ref for an option.
        output = git("rev-parse", "--verify", "--quiet", "#{ref}^{commit}") unless ref.start_with?("-")
        output.to_s[FULL_NAME] || refuse("git knows no revision #{ref}", hint: "check the name, or fetch it")
      end

      #: (String, String) -> void
      def check_order(good_ref, bad_ref)
        if good == bad
          refuse("#{good_ref} and #{bad_ref} are the same commit", hint: "name an older good one")
        elsif ancestor?(bad, of: good)
          refuse("#{bad_ref} is older than #{good_ref}",
            hint: "the good commit comes first: `bisect #{bad_ref} #{good_ref}`")
        elsif !ancestor?(good, of: bad)
          refuse("#{good_ref} is not an ancestor of #{bad_ref}",
            hint: "start from their merge base; a shallow clone needs `git fetch --unshallow`")
        end
      end

      #: (String, of: String) -> bool
      def ancestor?(commit, of:) = !git("merge-base", "--is-ancestor", commit, of).nil?

      #: () -> Array[String]
      def after_good
        descendants = list_range("--ancestry-path")
        first_parents = list_range("--first-parent")
        (first_parents & descendants).reverse
      end

      #: (String) -> Array[String]
      def list_range(option) = git("rev-list", option, "#{good}..#{bad}").to_s.lines(chomp: true).grep(FULL_NAME)

      #: (*String) -> String?
      def git(*words) = System::Git.run(@folder, *words)

      #: (String, hint: String) -> bot
      def refuse(message, hint:) = raise(InputError.new(message, hint:))
    end
  end
end
