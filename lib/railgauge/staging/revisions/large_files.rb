# frozen_string_literal: true

require "digest/sha2"

module Railgauge
  module Staging
    module Revisions
      # Puts the contents of Git LFS files in place of their pointers. `git lfs` is not run, since it would download,
      # and write to the repository.
      class LargeFiles
        POINTER_BYTES = (100..1024) #: Range[Integer]
        POINTER = %r{\Aversion https://git-lfs\.github\.com/spec/v1\r?\n.*^oid sha256:(\h{64})\r?$}m #: Regexp

        # @rbs @repository: Repository
        # @rbs @commit: String
        # @rbs @app: String
        # @rbs @stores: Array[String]?

        # `app` is the workload's folder in the working tree.
        #: (Repository, String, app: String) -> void
        def initialize(repository, commit, app:)
          @repository = repository
          @commit = commit
          @app = app
        end

        #: (String, Array[Entry]) -> void
        def fill(folder, entries)
          entries.each do |entry|
            file = File.join(folder, entry.path)
            digest = digest_in(file)
            source = source_of(digest, entry.path) if digest
            IO.copy_stream(source, file) if source
          end
        end

        private

        # Nil unless the file is a pointer.
        #: (String) -> String?
        def digest_in(file)
          return unless File.file?(file) && POINTER_BYTES.cover?(File.size(file))

          File.binread(file)[POINTER, 1]
        end

        # Nil if it may stay a pointer: it is one in the working tree too, or lies outside the app.
        #: (String, String) -> String?
        def source_of(digest, path)
          copies = stores.map { |store| File.join(store, "objects", digest[0, 2].to_s, digest[2, 2].to_s, digest) }
          stored = copies.find { |file| File.file?(file) }
          return stored if stored

          working = File.join(@repository.working, path)
          return working if File.file?(working) && Digest::SHA256.file(working).hexdigest == digest
          return if digest_in(working) == digest || !Relocation.within?(working, @app)

          hint = "run `git -C #{@repository.working} lfs fetch origin #{@commit}`"
          raise Lacking.new("Git LFS has not downloaded its #{path}", hint:)
        end

        #: () -> Array[String]
        def stores
          @stores ||= begin
            name = @repository.setting("lfs.storage") || "lfs"
            @repository.stores.map { |store| File.absolute_path(name, store) }
          end
        end
      end
    end
  end
end
