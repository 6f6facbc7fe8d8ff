# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # What git knows of the user's files below one folder, within submodules too. Paths start from that folder.
      class WorkingTree
        # @rbs @folder: String
        # @rbs @entries: Array[Entry]

        #: (String) -> void
        def initialize(folder)
          @folder = folder
          @entries = Entry.list(git("ls-files", "--stage", "-z"))
        end

        # Empty outside a repository.
        #: () -> Array[String]
        def tracked = @entries.map(&:path) + in_submodules(&:tracked)

        # Neither tracked nor ignored.
        #: () -> Array[String]
        def added = git("ls-files", "--others", "--exclude-standard", "-z").split("\0") + in_submodules(&:added)

        private

        #: () { (WorkingTree) -> Array[String] } -> Array[String]
        def in_submodules
          @entries.select(&:submodule?).flat_map do |entry|
            inner = File.join(@folder, entry.path)
            next [] unless entry.path != "./" && File.exist?(File.join(inner, ".git"))

            yield(WorkingTree.new(inner)).map { |path| File.join(entry.path, path) }
          end
        end

        #: (*String) -> String
        def git(*words) = System::Git.run(@folder, *words).to_s
      end
    end
  end
end
