# frozen_string_literal: true

require "digest/sha2"
require "fileutils"

module Railgauge
  module Rubies
    # Ruby's source as it lies in a folder, edits and all.
    class FolderSource
      MOST_FILES = 200_000 #: Integer

      # @rbs @root: String
      # @rbs @paths: Array[String]

      #: (Build, Location?) -> void
      def initialize(build, at)
        @root = build.source
        @paths = (tracked || Dir.glob("**/*", File::FNM_DOTMATCH, base: @root).grep_v(%r{(\A|/)\.git(/|\z)})).select { |path| File.file?(File.join(@root, path)) }.sort
        raise InputError.new("#{@root} holds more than #{MOST_FILES} files", at:, hint: "name the top folder of Ruby's source") if @paths.size > MOST_FILES
      end

      #: () -> String
      def key = @paths.each_with_object(Digest::SHA256.new) { |path, sum| sum << path << Digest::SHA256.file(File.join(@root, path)).digest }.hexdigest

      # Gives the top of the source. Dates are kept, or make would generate again what a release has ready.
      #: (String) -> String
      def write(folder)
        @paths.each do |path|
          FileUtils.mkdir_p(File.dirname(File.join(folder, path)))
          FileUtils.cp(File.join(@root, path), File.join(folder, path), preserve: true)
        end
        folder
      end

      private

      # What git ignores is left from the user's own build, with other flags.
      #: () -> Array[String]?
      def tracked = (System::Git.run(@root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")&.split("\0")&.uniq if File.exist?(File.join(@root, ".git")))
    end
  end
end
