# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # An app as it was when the run began. Trials start from this, so the user may go on editing.
    class Snapshot
      EMPTY_FOLDERS = ["log", "tmp/cache", "tmp/pids", AppCopy::OUTSIDE].freeze #: Array[String]
      OWN_BUNDLER_SETTING = /^BUNDLE_(PATH\w*|FROZEN|DEPLOYMENT|CLEAN|GEMFILE|BIN|VERSION):.*\n?/ #: Regexp

      attr_reader :folder #: String
      # Where the app really is.
      attr_reader :origin #: String

      # The copy keeps the original's times and mode, but its owner may always read and write it.
      #: (String, String, File::Stat) -> void
      def self.copy_file(source, target, stat)
        IO.copy_stream(source, target)
        File.chmod(stat.mode | 0o600, target)
        File.utime(stat.atime, stat.mtime, target)
      end

      #: (AppFiles, String) -> void
      def initialize(files, folder)
        @folder = folder
        @origin = files.root
        EMPTY_FOLDERS.each { |path| FileUtils.mkdir_p(File.join(folder, path)) }
        files.entries.each { |path, stat| copy_entry(path, stat) }
        neutralise_bundler_config
      end

      private

      #: (String, File::Stat) -> void
      def copy_entry(path, stat)
        source = File.join(origin, path)
        target = File.join(folder, path)
        if stat.symlink?
          File.symlink(link_target(source), target)
        elsif File.basename(path) == AppFiles::LINKED
          File.symlink(source, target)
        elsif stat.directory?
          FileUtils.mkdir_p(target)
        else
          Snapshot.copy_file(source, target, stat)
        end
      end

      # A link within the app must stay within each copy, and one that leaves it must still find its target.
      #: (String) -> String
      def link_target(link)
        target = File.expand_path(File.readlink(link), File.dirname(link))
        return target unless Relocation.within?(target, origin)

        depth = File.dirname(link).delete_prefix(origin).count("/")
        "#{"../" * depth}.#{target.delete_prefix(origin)}"
      end

      # An app's own Bundler settings outrank the environment, and would send its gems elsewhere than the cache.
      #: () -> void
      def neutralise_bundler_config
        config = File.join(folder, ".bundle/config")
        return unless File.file?(config) && File.realpath(config).start_with?(folder)

        File.binwrite(config, File.binread(config).gsub(OWN_BUNDLER_SETTING, ""))
      end
    end
  end
end
