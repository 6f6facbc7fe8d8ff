# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Revisions
      # Writes one commit to a folder from what this machine has, with its large files and all of its submodules.
      class Tree
        # @rbs @repository: Repository
        # @rbs @commit: String
        # @rbs @app: String

        # `app` is the workload's folder in the working tree. What it may need must not be left out in silence.
        #: (Repository, String, app: String) -> void
        def initialize(repository, commit, app:)
          @repository = repository
          @commit = commit
          @app = app
        end

        #: (String, index: String) -> void
        def write(folder, index:)
          write_files(folder, index:)
          entries = @repository.entries_at(@commit)
          LargeFiles.new(@repository, @commit, app: @app).fill(folder, entries.select(&:file?))

          submodules = Submodules.new(@repository, folder, app: @app)
          entries.select(&:submodule?).each do |entry|
            inner = submodules.repository_for(entry)
            Tree.new(inner, entry.object, app: @app).write(File.join(folder, entry.path), index:) if inner
          end
          entries.select(&:link?).each { |entry| keep_within(folder, File.join(folder, entry.path)) }
        end

        private

        #: (String, index: String) -> void
        def write_files(folder, index:)
          FileUtils.mkdir_p(folder)
          FileUtils.rm_f(index)
          return if @repository.write(@commit, folder, index:)

          hint = "a partial clone gets its files by `git archive #{@commit} > /dev/null`; or else the disk may be full"
          raise Lacking.new("git could not check out #{@commit[0, 10]} of #{@repository.working}", hint:)
        end

        # A link that names a file of the working tree by its full path means the revision's.
        #: (String, String) -> void
        def keep_within(folder, link)
          return unless File.symlink?(link)

          target = File.readlink(link)
          return unless Relocation.within?(target, @repository.working)

          own_target = File.join(folder, target.delete_prefix(@repository.working))
          return unless File.exist?(own_target)

          File.unlink(link)
          File.symlink(own_target, link)
        end
      end
    end
  end
end
