# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # An app as it was when the run began. Trials start from this, so the user may go on editing.
    class Snapshot
      attr_reader :folder #: String
      # Where the app really is.
      attr_reader :origin #: String

      #: (AppFiles, String) -> void
      def initialize(files, folder)
        @folder = folder
        @origin = files.root
        FileUtils.mkdir_p(["log", "tmp/cache", "tmp/pids", AppCopy::OUTSIDE].map { |path| File.join(folder, path) })
        files.entries.each { |path, stat| copy(path, stat) }
        neutralise_bundler_config
      end

      private

      #: (String, File::Stat) -> void
      def copy(path, stat)
        source = File.join(origin, path)
        target = File.join(folder, path)
        if stat.symlink? then File.symlink(link_target(source), target)
        elsif File.basename(path) == AppFiles::LINKED then File.symlink(source, target)
        elsif stat.directory? then FileUtils.mkdir_p(target)
        else
          IO.copy_stream(source, target)
          File.chmod(stat.mode | 0o600, target)
          File.utime(stat.atime, stat.mtime, target)
        end
      end

      # A link within the app must stay within each copy, and one that leaves it must still find its target.
      #: (String) -> String
      def link_target(link)
        target = File.expand_path(File.readlink(link), File.dirname(link))
        return target unless "#{target}/".start_with?("#{origin}/")

        depth = File.dirname(link).delete_prefix(origin).count("/")
        "#{"../" * depth}.#{target.delete_prefix(origin)}"
      end

      # An app's own Bundler settings outrank the environment, and would send its gems elsewhere than the cache.
      #: () -> void
      def neutralise_bundler_config
        config = File.join(folder, ".bundle/config")
        return unless File.file?(config) && File.realpath(config).start_with?(folder)

        File.binwrite(config, File.binread(config).gsub(/^BUNDLE_(PATH\w*|FROZEN|DEPLOYMENT|CLEAN|GEMFILE|BIN|VERSION):.*\n?/, ""))
      end
    end
  end
end
