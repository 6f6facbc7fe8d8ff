# frozen_string_literal: true

require "digest/sha2"
require "fileutils"

module Railgauge
  module Rubies
    # Ruby's source as it lies in a folder, edits and all.
    class FolderSource
      MOST_FILES = 200_000 #: Integer
      GIT_FOLDER = %r{(\A|/)\.git(/|\z)} #: Regexp

      # @rbs @root: String
      # @rbs @paths: Array[String]

      #: (String, at: Location?) -> void
      def initialize(root, at:)
        @root = root
        paths = paths_known_to_git || all_paths
        @paths = paths.select { |path| File.file?(File.join(root, path)) }.sort
        return if @paths.size <= MOST_FILES

        hint = "name the top folder of Ruby's source"
        raise InputError.new("#{root} holds more than #{MOST_FILES} files", at:, hint:)
      end

      #: () -> String
      def key
        digest = Digest::SHA256.new
        @paths.each do |path|
          digest << path
          digest << Digest::SHA256.file(File.join(@root, path)).digest
        end
        digest.hexdigest
      end

      # Gives the top of the source. Dates are kept, or make would generate again what a release has ready.
      #: (String) -> String
      def write(folder)
        @paths.each do |path|
          copy = File.join(folder, path)
          FileUtils.mkdir_p(File.dirname(copy))
          FileUtils.cp(File.join(@root, path), copy, preserve: true)
        end
        folder
      end

      private

      # What git ignores is left from the user's own build, with other flags.
      #: () -> Array[String]?
      def paths_known_to_git
        return unless File.exist?(File.join(@root, ".git"))

        list = System::Git.run(@root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return unless list

        list.split("\0").uniq
      end

      #: () -> Array[String]
      def all_paths = Dir.glob("**/*", File::FNM_DOTMATCH, base: @root).grep_v(GIT_FOLDER)
    end
  end
end
