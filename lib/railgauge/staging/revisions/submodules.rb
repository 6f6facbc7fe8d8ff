# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # Finds the history of a revision's submodules on this machine. Nothing is fetched.
      class Submodules
        PATH_SETTING = /^submodule\.(?<name>.+)\.path\n(?<path>.+)\z/ #: Regexp

        # @rbs @parent: Repository
        # @rbs @folder: String
        # @rbs @app: String

        # `folder` has the revision's own files, and `app` is the workload's folder in the working tree.
        #: (Repository, String, app: String) -> void
        def initialize(parent, folder, app:)
          @parent = parent
          @folder = folder
          @app = app
        end

        # One that has the entry's commit, or nil if the submodule may stay empty.
        #: (Entry) -> Repository?
        def repository_for(entry)
          working = File.join(@parent.working, entry.path)
          in_use = Repository.at(working)
          found = [in_use, *stored(entry, working)].compact.find { |repository| repository.commit?(entry.object) }
          return found if found

          commit = entry.object
          if in_use
            refuse(entry, "has no commit #{commit[0, 10]}", hint: "run `git -C #{working} fetch origin #{commit}`")
          end
          return if !Relocation.within?(working, @app) || as_in_working_tree?(entry)

          hint = "run `git submodule update --init --recursive` once at that revision"
          refuse(entry, "is not checked out, and that revision needs its commit #{commit[0, 10]}", hint:)
        end

        private

        #: (Entry) -> bool
        def as_in_working_tree?(entry) = @parent.working_entries(paths: [entry.path]).include?(entry)

        # Git keeps a submodule's history under its name, even after it is moved or removed.
        #: (Entry, String) -> Array[Repository]
        def stored(entry, working)
          name = name_of(entry.path)
          return [] if name.nil? || name.split("/").include?("..")

          folders = @parent.stores.map { |store| File.join(store, "modules", name) }
          present = folders.select { |folder| File.directory?(folder) }
          present.map { |git_folder| Repository.new(git_folder:, working:) }
        end

        #: (String) -> String?
        def name_of(path)
          settings = System::Git.run(@folder, "config", "--file", ".gitmodules", "--null", "--list").to_s
          paths = settings.split("\0").filter_map { |setting| PATH_SETTING.match(setting) }
          paths.find { |setting| setting[:path] == path }&.[](:name)
        end

        #: (Entry, String, hint: String) -> bot
        def refuse(entry, problem, hint:) = raise(Lacking.new("the submodule #{entry.path} #{problem}", hint:))
      end
    end
  end
end
