# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Workloads
    # One variant's own copy of an app, put back as it was before every trial.
    class Stage
      # Compiled code is the same in every trial and slow to make. All else in tmp/ goes.
      KEPT = %r{\Atmp/cache/bootsnap} #: Regexp
      # How far above the app a `require_relative` or a Gemfile's `path:` may reach.
      ANCESTORS = 3 #: Integer
      MOST_NEIGHBOURS = 500 #: Integer

      attr_reader :root #: String

      # @rbs @snapshot: Snapshot
      # @rbs @written: Hash[String, untyped]
      # @rbs @overlay: Hash[String, String]

      #: (Snapshot, String) -> void
      def initialize(snapshot, folder)
        @snapshot = snapshot
        @root = mirror_ancestors(folder)
        @written = {}
        @overlay = {}
        reset
      end

      # A file of the app means its copy here, or what it requires would load twice.
      #: (String) -> String
      def counterpart(file)
        path = File.realpath(file).delete_prefix("#{@snapshot.origin}/")
        @written.key?(path) ? File.join(root, path) : file
      end

      # Content that this stage has in place of the snapshot's, from now on.
      #: (String, String) -> void
      def overlay(path, content)
        @overlay[path] = content
        File.write(File.join(root, path), content)
      end

      # Touches only what a trial changed, so it takes milliseconds.
      #: () -> void
      def reset
        paths_in(root).each do |path|
          FileUtils.rm_rf(File.join(root, path)) unless @overlay.key?(path) || @written[path] == signature(path)
        end
        paths_in(@snapshot.folder).each { |path| restore(path) unless signature(path) }
        @overlay.each { |path, content| File.write(File.join(root, path), content) }
      end

      private

      #: (String) -> Array[String]
      def paths_in(folder)
        Dir.glob("**/*", File::FNM_DOTMATCH, base: folder).reject { |path| File.basename(path) == "." || path.b.match?(KEPT) }
          .map { |path| path.dup.force_encoding("UTF-8") }
      end

      #: (String) -> untyped
      def signature(path)
        stat = File.lstat(File.join(root, path))
        stat.directory? ? :folder : [stat.size, stat.mtime, stat.ctime, stat.ino]
      rescue Errno::ENOENT, Errno::ENOTDIR
        nil
      end

      #: (String) -> void
      def restore(path)
        source = File.join(@snapshot.folder, path)
        target = File.join(root, path)
        File.lstat(source).directory? ? Dir.mkdir(target) : FileUtils.copy_entry(source, target, true)
        @written[path] = signature(path)
      end

      #: (String) -> String
      def mirror_ancestors(folder)
        names = @snapshot.origin.split("/").drop(1).last(ANCESTORS)
        original = File.dirname(@snapshot.origin, names.size)
        FileUtils.mkdir_p(File.join(folder, *names))
        names.reduce(folder) do |copy, name|
          neighbours(original, name).each { |entry| File.symlink(File.join(original, entry), File.join(copy, entry)) }
          original = File.join(original, name)
          File.join(copy, name)
        end
      end

      #: (String, String) -> Array[String]
      def neighbours(folder, name)
        entries = Dir.children(folder, encoding: "UTF-8") - [name, ".git"]
        (entries.size > MOST_NEIGHBOURS) ? [] : entries
      rescue Errno::EACCES
        []
      end
    end
  end
end
