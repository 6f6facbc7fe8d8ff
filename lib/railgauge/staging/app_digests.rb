# frozen_string_literal: true

require "digest/sha2"

module Railgauge
  module Staging
    # Digests of an app's files, which tell whether it has changed. They are stored, so their making must not change.
    class AppDigests
      CODE_AT_TOP = /\A\.|\AGemfile|\Agems\.|\.(rb|ru)\z/ #: Regexp
      SOURCE = %r{
        (\A|/)(Gemfile|Gemfile\.lock|gems\.locked)\z |
        \.(rb|ru|rake|erb|haml|slim|jbuilder|builder|liquid|c|h)\z
      }x #: Regexp
      # A larger file is known by its size and date, which is quicker.
      MOST_READ_BYTES = 4 * 1024 * 1024 #: Integer

      # @rbs @files: AppFiles
      # @rbs @workload: Workload

      #: (AppFiles, Workload) -> void
      def initialize(files, workload)
        @files = files
        @workload = workload
      end

      # Loose files in the top folder count one by one, so that a report saved there is no change to the app.
      #: () -> Hash[String, String]
      def fingerprints
        paths = file_paths.reject { |path| experiment_file?(path) }
        loose, rest = paths.partition { |path| !path.include?("/") && !path.b.match?(CODE_AT_TOP) }
        of_loose = loose.to_h { |path| ["#{path.scrub} in the app of #{@workload.name}", digest([path])] }
        of_loose.merge("the app of #{@workload.name}" => digest(rest))
      end

      #: () -> String
      def of_all = digest(file_paths)

      #: () -> String
      def of_source_code
        sources = @files.entries.select { |path, stat| small_file?(stat) && path.b.match?(SOURCE) }
        digest(sources.keys)
      end

      private

      #: () -> Array[String]
      def file_paths = @files.entries.reject { |_, stat| stat.directory? }.keys

      #: (String) -> bool
      def experiment_file?(path) = File.identical?(File.join(@files.root, path), @workload.location&.file.to_s)

      #: (File::Stat) -> bool
      def small_file?(stat) = stat.file? && stat.size <= MOST_READ_BYTES

      #: (Array[String]) -> String
      def digest(paths)
        sum = Digest::SHA256.new
        paths.each do |path|
          stat = @files.entries.fetch(path)
          sum << path << "\0#{stat.size}\0" << content_of(File.join(@files.root, path), stat)
        end
        sum.hexdigest[0, 16].to_s
      end

      #: (String, File::Stat) -> String
      def content_of(file, stat)
        return File.readlink(file) if stat.symlink?
        return File.binread(file) if small_file?(stat)

        stat.mtime.to_r.to_s
      end
    end
  end
end
