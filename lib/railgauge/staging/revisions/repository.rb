# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # The history of a project or of one of its submodules. It is only ever read.
      class Repository < Value
        # The user's own settings for these would apply to the private index too.
        SETTINGS = %w[
          -c core.sparseCheckout=false -c core.splitIndex=false -c core.bare=false -c submodule.recurse=false
        ].freeze #: Array[String]
        # Older versions of git fetch what a partial clone lacks unless no protocol is allowed.
        OFFLINE = {"GIT_ALLOW_PROTOCOL" => "none"}.freeze #: Hash[String, String]

        attr_reader :git_folder #: String
        # The top of the user's own files of it. For a submodule, that may be empty or gone.
        attr_reader :working #: String

        # The one whose working tree starts in that very folder.
        #: (String) -> Repository?
        def self.at(folder)
          return unless File.exist?(File.join(folder, ".git"))

          git_folder = System::Git.line(folder, "rev-parse", "--absolute-git-dir")
          new(git_folder:, working: folder) if git_folder
        end

        # The one that a folder lies in.
        #: (String) -> Repository?
        def self.around(folder)
          answer = System::Git.run(folder, "rev-parse", "--show-cdup", "--absolute-git-dir")
          way_up, git_folder = answer&.lines(chomp: true)&.last(2)
          new(git_folder:, working: File.expand_path(way_up, File.realpath(folder))) if way_up && git_folder
        end

        #: (String) -> bool
        def commit?(commit) = !git("cat-file", "-e", "#{commit}^{commit}").nil?

        # All of a commit's files and submodules, or those at these paths.
        #: (String, ?paths: Array[String]) -> Array[Entry]
        def entries_at(commit, paths: [])
          Entry.list(git("--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", commit, "--", *paths).to_s)
        end

        # What git tracks at these paths of the working tree.
        #: (paths: Array[String]) -> Array[Entry]
        def working_entries(paths:)
          return [] unless File.directory?(working)

          Entry.list(System::Git.run(working, "--literal-pathspecs", "ls-files", "--stage", "-z", "--", *paths).to_s)
        end

        #: (Entry) -> String?
        def read(entry) = git("cat-file", "blob", entry.object)

        # Whether it could. Git's list of the files goes to `index`, in place of the user's.
        #: (String, String, index: String) -> bool
        def write(commit, folder, index:)
          steps = [["read-tree", commit], ["checkout-index", "--all", "--force"]]
          steps.all? { |words| git(*words, work_tree: folder, env: {"GIT_INDEX_FILE" => index}) }
        end

        # Where it keeps the history of submodules, and large files. A linked worktree shares some with the main one.
        #: () -> Array[String]
        def stores
          pointer = File.join(git_folder, "commondir")
          return [git_folder] unless File.file?(pointer)

          [git_folder, File.expand_path(System::Utf8.labelled(File.binread(pointer).chomp), git_folder)]
        end

        #: (String) -> String?
        def setting(name) = git("config", "--get", name)&.chomp

        private

        # A work tree is always named, since a submodule's settings may name one that is gone.
        #: (*String, ?work_tree: String, ?env: Hash[String, String]) -> String?
        def git(*words, work_tree: git_folder, env: {})
          place = ["--git-dir", git_folder, "--work-tree", work_tree]
          System::Git.run(work_tree, *SETTINGS, *place, *words, env: OFFLINE.merge(env))
        end
      end
    end
  end
end
