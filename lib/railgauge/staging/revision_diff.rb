# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # The files in which two slots differ. A path is relative to a slot's root, and may lead above it: a script's
    # library can lie anywhere in its repository.
    class RevisionDiff
      # @rbs @slots: [Slot, Slot]
      # @rbs @workload: Workload
      # @rbs @committed: Array[String]?

      #: (Slot, Slot) -> void
      def initialize(baseline, slot)
        @slots = [baseline, slot]
        @workload = slot.workload
      end

      # What one revision has otherwise than the other, or than the working tree.
      #: () -> Array[String]
      def of_revisions
        @committed ||= (named_by_git + @slots.flat_map(&:patched_paths))
          .flat_map { |path| files_at(path) }.uniq.reject { |path| alike?(path) }
      end

      # The files that builds and other steps have made differently, and the libraries built for gems above the roots.
      #: () -> Array[String]
      def product_files
        paths = (files_at(".") - of_revisions).reject { |path| alike?(path) }
        files(paths) + @slots.flat_map { |slot| libraries_above_root(slot) }
      end

      # Where the two slots have these paths.
      #: (Array[String]) -> Array[String]
      def files(paths) = paths.flat_map { |path| copies_of(path) }.select { |file| File.file?(file) }

      private

      # git's plumbing never writes the index, and in return names files that were only touched.
      #: () -> Array[String]
      def named_by_git
        return [] if @slots.map(&:revision).uniq.size == 1

        commits = @slots.filter_map(&:revision)
        listings = commits.one? ? against_working_tree(commits) : [git("diff-tree", "-r", *listing_options, *commits)]
        prefix = git("rev-parse", "--show-prefix").chomp
        paths = listings.flat_map { |listing| listing.b.split("\0") }
        paths.map { |path| from_root(System::Utf8.labelled(path), prefix) }
      end

      #: (Array[String]) -> Array[String]
      def against_working_tree(commits)
        untracked = git("ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", ":/")
        [git("diff-index", *listing_options, *commits, "--"), untracked]
      end

      #: () -> Array[String]
      def listing_options = %w[--name-only -z --no-renames --ignore-submodules=none]

      #: (String, String) -> String
      def from_root(path, prefix)
        path.start_with?(prefix) ? path.delete_prefix(prefix) : "#{"../" * prefix.count("/")}#{path}"
      end

      # git names a submodule as one path.
      #: (String) -> Array[String]
      def files_at(path)
        folders = copies_of(path).select { |copy| File.directory?(copy) }
        return [path] if folders.empty?

        inner_paths = folders.flat_map { |folder| Dir.glob("**/*", base: folder) }.uniq
        inner_paths.map { |inner| File.join(path, System::Utf8.labelled(inner)).delete_prefix("./") }
      end

      #: (Slot) -> Array[String]
      def libraries_above_root(slot)
        libraries = Dir.glob("files/**/*.{so,bundle}", base: slot.folder).map { |path| File.join(slot.folder, path) }
        libraries.select { |file| File.file?(file) && !file.start_with?("#{slot.root}/") }
      end

      #: (String) -> bool
      def alike?(path)
        present = files([path])
        return true if present.empty?

        present.size == 2 && FileUtils.compare_file(present.fetch(0), present.fetch(1))
      rescue Errno::EACCES
        true
      end

      #: (String) -> Array[String]
      def copies_of(path) = @slots.map { |slot| File.absolute_path(path, slot.root) }

      #: (*String) -> String
      def git(*arguments) = System::Git.run(@workload.root, *arguments).to_s
    end
  end
end
