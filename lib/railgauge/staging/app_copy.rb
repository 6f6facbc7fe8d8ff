# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # One variant's own copy of an app, put back as it was before every trial.
    class AppCopy
      # Compiled code is the same in every trial and slow to make. All else in tmp/ goes.
      KEPT = %r{\Atmp/cache/bootsnap} #: Regexp
      PASSING = %r{\A(tmp|log)/} #: Regexp
      # Where the probe keeps its copies of files that lie outside the app.
      OUTSIDE = ".railgauge" #: String
      # How far above the app a `require_relative` or a Gemfile's `path:` may reach.
      ANCESTORS = 3 #: Integer
      MOST_NEIGHBOURS = 500 #: Integer

      attr_reader :root #: String

      # @rbs @snapshot: Snapshot
      # @rbs @folder: String
      # @rbs @sources: Hash[String, String]
      # @rbs @written: Hash[String, untyped]
      # @rbs @keeps: Integer

      #: (Snapshot, String) -> void
      def initialize(snapshot, folder)
        @snapshot = snapshot
        @folder = folder
        @root = mirror_ancestors(File.join(folder, "files"))
        @sources = paths_in(snapshot.folder).to_h { |path| [path, File.join(snapshot.folder, path)] }
        @written = {}
        @keeps = 0
        reset
      end

      # A file of the app means its copy here, or what it requires would load twice.
      #: (String, within: String) -> String
      def counterpart(file, within:)
        path = File.join(File.realpath(File.dirname(file)), File.basename(file)).delete_prefix("#{File.realpath(within)}/")
        @sources.key?(path) ? File.join(root, path) : file
      end

      # Makes what has changed here part of the start of every trial. Gives each changed path's source, or nil if it is gone.
      #: () -> Hash[String, String?]
      def keep
        store = File.join(@folder, "kept-#{@keeps += 1}")
        changed = (paths_in(root) | @sources.keys).reject { |path| path.b.match?(PASSING) || @written[path] == signature(path) }
        changed.to_h { |path| [path, signature(path) && copy(File.join(root, path), File.join(store, path))] }.tap { |changes| adopt(changes) }
      end

      #: (Hash[String, String?]) -> void
      def adopt(changes)
        @sources = @sources.merge(changes).compact.sort.to_h
        changes.each_key { |path| @written.delete(path) }
        reset
      end

      # Touches only what a trial changed, so it takes milliseconds.
      #: () -> void
      def reset
        paths_in(root).each { |path| FileUtils.rm_rf(File.join(root, path)) unless @written[path] == signature(path) }
        @sources.each do |path, source|
          next if signature(path)

          copy(source, File.join(root, path))
          @written[path] = signature(path)
        end
      end

      #: () -> void
      def forget_compiled_code = FileUtils.rm_rf(Dir.glob("tmp/cache/bootsnap*", base: root).map { |path| File.join(root, path) })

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

      #: (String, String) -> String
      def copy(source, target)
        FileUtils.mkdir_p(File.dirname(target))
        File.lstat(source).directory? ? FileUtils.mkdir_p(target) : FileUtils.copy_entry(source, target, true)
        target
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
