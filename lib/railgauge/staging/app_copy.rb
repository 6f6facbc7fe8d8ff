# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # One variant's own copy of an app, put back as it was before every trial.
    class AppCopy
      # @rbs! type signature = :folder | [Integer, Time, Time, Integer]

      # Compiled code is the same in every trial and slow to make. All else in tmp/ goes.
      COMPILED_CODE = %r{\Atmp/cache/bootsnap} #: Regexp
      NEVER_KEPT = %r{\A(tmp|log)/} #: Regexp
      # Where the probe keeps its copies of files that lie outside the app.
      OUTSIDE = ".railgauge" #: String
      # How far above the app a `require_relative` or a Gemfile's `path:` may reach.
      ANCESTORS = 3 #: Integer
      MOST_NEIGHBOURS = 500 #: Integer

      attr_reader :root #: String
      # Whether it is a project's, and not a lone script's that may consist of links.
      attr_reader :whole #: bool
      # Where the files really are.
      attr_reader :origin #: String
      # By its path, the file from which each is put back. Those files never change.
      attr_reader :sources #: Hash[String, String]

      # @rbs @folder: String
      # @rbs @written: Hash[String, signature?] -- by path, what it looked like when it was put back
      # @rbs @keep_count: Integer

      #: (Snapshot | LooseSnapshot, String) -> void
      def initialize(snapshot, folder)
        @folder = folder
        @origin = snapshot.origin
        @whole = snapshot.is_a?(Snapshot)
        @root = mirror_ancestors(snapshot.origin, File.join(folder, "files"))
        @sources = paths_in(snapshot.folder).to_h { |path| [path, File.join(snapshot.folder, path)] }
        @written = {}
        @keep_count = 0
        reset
      end

      # A file of the app means its copy here, or what it requires would load twice.
      #: (String, within: String) -> String
      def counterpart(file, within:)
        real_file = File.join(File.realpath(File.dirname(file)), File.basename(file))
        path = real_file.delete_prefix("#{File.realpath(within)}/")
        @sources.key?(path) ? File.join(root, path) : file
      end

      # Makes what has changed here part of the start of every trial. Gives each changed path's source, or nil if it is
      # gone.
      #: () -> Hash[String, String?]
      def keep_changes
        @keep_count += 1
        store = File.join(@folder, "kept-#{@keep_count}")
        paths = paths_in(root) | @sources.keys
        changed = paths.reject { |path| path.b.match?(NEVER_KEPT) || unchanged?(path) }
        changes = changed.to_h { |path| [path, save(path, store)] }
        adopt_changes(changes)
        changes
      end

      #: (Hash[String, String?]) -> void
      def adopt_changes(changes)
        @sources = @sources.merge(changes).compact.sort.to_h
        changes.each_key { |path| @written.delete(path) }
        reset
      end

      # Touches only what a trial changed, so it takes milliseconds.
      #: () -> void
      def reset
        paths_in(root).each { |path| FileUtils.rm_rf(File.join(root, path)) unless unchanged?(path) }
        @sources.each do |path, source|
          next if signature(path)

          copy(source, File.join(root, path))
          @written[path] = signature(path)
        end
      end

      #: () -> void
      def forget_compiled_code
        Dir.glob("tmp/cache/bootsnap*", base: root).each { |path| FileUtils.rm_rf(File.join(root, path)) }
      end

      private

      #: (String) -> Array[String]
      def paths_in(folder)
        paths = Dir.glob("**/*", File::FNM_DOTMATCH, base: folder)
        wanted = paths.reject { |path| File.basename(path) == "." || path.b.match?(COMPILED_CODE) }
        wanted.map { |path| System::Utf8.labelled(path) }
      end

      #: (String) -> bool
      def unchanged?(path) = @written[path] == signature(path)

      # Nil if there is no such file.
      #: (String) -> signature?
      def signature(path)
        stat = File.lstat(File.join(root, path))
        return :folder if stat.directory?

        [stat.size, stat.mtime, stat.ctime, stat.ino]
      rescue Errno::ENOENT, Errno::ENOTDIR
        nil
      end

      # Where it was saved, or nil if it is gone.
      #: (String, String) -> String?
      def save(path, store)
        return unless signature(path)

        saved = File.join(store, path)
        copy(File.join(root, path), saved)
        saved
      end

      #: (String, String) -> void
      def copy(source, target)
        FileUtils.mkdir_p(File.dirname(target))
        if File.lstat(source).directory?
          FileUtils.mkdir_p(target)
        else
          FileUtils.copy_entry(source, target, true)
        end
      end

      # Makes the folders above the app again, with links to all else that they hold. Gives the app's own folder.
      #: (String, String) -> String
      def mirror_ancestors(origin, folder)
        names = origin.split("/").drop(1).last(ANCESTORS)
        FileUtils.mkdir_p(File.join(folder, *names))
        original = File.dirname(origin, names.size)
        mirror = folder
        names.each do |name|
          neighbours_of(name, original).each do |entry|
            File.symlink(File.join(original, entry), File.join(mirror, entry))
          end
          original = File.join(original, name)
          mirror = File.join(mirror, name)
        end
        mirror
      end

      #: (String, String) -> Array[String]
      def neighbours_of(name, folder)
        entries = Dir.children(folder, encoding: "UTF-8") - [name, ".git"]
        (entries.size > MOST_NEIGHBOURS) ? [] : entries
      rescue Errno::EACCES
        []
      end
    end
  end
end
