# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # A home folder within a variant's copy, so that a program may keep a cache or a log there as it always does. What
    # the user's own home holds is linked, to be read and not written. Each trial starts from the same one.
    class PrivateHome
      PATH = File.join(AppCopy::OUTSIDE, "home") #: String
      # These are folders of its own. Each comes after the one that it lies in.
      OWN_FOLDERS = %w[.cache .config .local .local/share .local/state].freeze #: Array[String]
      # In these, what is small starts empty. What is large, such as a browser or a model, is there to be read.
      CACHES = %w[.cache .local/state].freeze #: Array[String]
      # Corepack keeps Yarn and pnpm here, and could not fetch them again.
      PROGRAMS = ".cache/node" #: String
      SMALL_CACHE_FILES = 200 #: Integer
      SMALL_CACHE_BYTES = 16 * 1024 * 1024 #: Integer
      MOST_LINKS = 500 #: Integer

      # @rbs @home: String
      # @rbs @allowed: Array[String]

      # The variables that lead a program there.
      #: (String) -> Hash[String, String]
      def self.env(root)
        home = File.join(root, PATH)
        {"HOME" => home, "XDG_CACHE_HOME" => "#{home}/.cache", "XDG_STATE_HOME" => "#{home}/.local/state"}
      end

      #: (Workload) -> void
      def initialize(workload)
        @home = System::Utf8.labelled(ENV.fetch("HOME", "/nonexistent")).chomp("/")
        @allowed = workload.allow.select { |path| path.start_with?("#{@home}/") }
      end

      # Adds it to a snapshot's folder.
      #: (String) -> void
      def write(snapshot_folder)
        target = File.join(snapshot_folder, PATH)
        ["", *OWN_FOLDERS].each do |folder|
          FileUtils.mkdir_p(File.join(target, folder))
          linked_paths(folder).each { |path| File.symlink(File.join(@home, path), File.join(target, path)) }
        end
        # Tailwind reads every file of the app that is not ignored, and would follow the links through the whole home.
        File.write(File.join(snapshot_folder, AppCopy::OUTSIDE, ".gitignore"), "*\n")
      end

      private

      # What `allow` names is the user's own, whether or not it exists yet.
      #: (String) -> Array[String]
      def linked_paths(folder)
        paths = ->(names) { names.map { |name| File.join(folder, name).delete_prefix("/") } }
        read = paths.call(names_in(folder)).reject { |path| starts_empty?(path) }
        (read | paths.call(allowed_names_in(folder))) - OWN_FOLDERS
      end

      #: (String) -> Array[String]
      def names_in(folder)
        Dir.children(File.join(@home, folder), encoding: "UTF-8").sort.first(MOST_LINKS)
      rescue SystemCallError
        []
      end

      #: (String) -> Array[String]
      def allowed_names_in(folder)
        prefix = File.join(@home, folder, "")
        below = @allowed.select { |path| path.start_with?(prefix) }
        below.map { |path| path.delete_prefix(prefix).partition("/").first }
      end

      #: (String) -> bool
      def starts_empty?(path)
        original = File.join(@home, path)
        return false if @allowed.any? { |allowed| Relocation.within?(original, allowed) }
        return false if path == PROGRAMS
        return true if path.end_with?(".log")

        CACHES.include?(File.dirname(path)) &&
          CopyAllowance.new(files: SMALL_CACHE_FILES, bytes: SMALL_CACHE_BYTES).take?(original)
      end
    end
  end
end
