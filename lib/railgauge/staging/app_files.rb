# frozen_string_literal: true

require "digest/sha2"

module Railgauge
  module Staging
    # The files that make up an app, without its logs, history and installed packages.
    class AppFiles
      SKIPPED = %w[.git log tmp vendor/bundle coverage railgauge-runs].freeze #: Array[String]
      # Too large to copy, and nothing writes to it while an app serves.
      LINKED = "node_modules" #: String
      # Packages and deployments link these to a shared place, and an app writes there, so they count as the app's own.
      WRITTEN = %r{\A(storage|files|db|public/(uploads|system|assets|plugin_assets)|instances(/[^/]+){0,3})\z} #: Regexp
      # These are made, but left empty.
      EMPTIED = %r{\Ainstances/[^/]+/(log|tmp)\z} #: Regexp
      CODE = /\A\.|\AGemfile|\Agems\.|\.(rb|ru)\z/ #: Regexp
      SOURCE = %r{(\A|/)(Gemfile|Gemfile\.lock|gems\.locked)\z|\.(rb|ru|rake|erb|haml|slim|jbuilder|builder|liquid|c|h)\z} #: Regexp

      MOST_FILES = 200_000 #: Integer
      MOST_BYTES = 4 * 1024 * 1024 * 1024 #: Integer
      # A larger file is known by its size and date, which is quicker.
      MOST_DIGESTED_BYTES = 4 * 1024 * 1024 #: Integer

      attr_reader :root #: String
      # By relative path, each folder before its contents.
      attr_reader :entries #: Hash[String, File::Stat]

      # @rbs @workload: Workload
      # @rbs @bytes: Integer

      #: (Workload, ?root: String) -> void
      def initialize(workload, root: workload.root)
        @workload = workload
        @root = File.realpath(root)
        @entries = {}
        @bytes = 0
        walk(nil)
      end

      # Loose files in the top folder count one by one, so that a report saved there is no change to the app.
      #: () -> Hash[String, String]
      def fingerprints
        experiment_file = @workload.location&.file.to_s
        files = entries.reject { |path, stat| stat.directory? || File.identical?(File.join(root, path), experiment_file) }
        loose, rest = files.keys.partition { |path| !path.include?("/") && !path.b.match?(CODE) }
        loose.to_h { |path| ["#{path.scrub} in the app of #{@workload.name}", digest([path])] }
          .merge("the app of #{@workload.name}" => digest(rest))
      end

      #: () -> String
      def key = digest(entries.reject { |_, stat| stat.directory? }.keys)

      # Of the source code alone.
      #: () -> String
      def code_key = digest(entries.select { |path, stat| stat.file? && stat.size <= MOST_DIGESTED_BYTES && path.b.match?(SOURCE) }.keys)

      private

      #: (String?) -> void
      def walk(folder)
        Dir.children(File.join(root, folder.to_s), encoding: "UTF-8").sort.each do |name|
          path = folder ? File.join(folder, name) : name
          stat = stat_of(path)
          next if skipped?(path, stat)

          add(path, stat)
          walk(path) if stat.directory? && name != LINKED && !path.b.match?(EMPTIED)
        rescue Errno::ENOENT
          next
        end
      end

      #: (String) -> File::Stat
      def stat_of(path)
        file = File.join(root, path)
        stat = File.lstat(file)
        written_outside = stat.symlink? && path.b.match?(WRITTEN) && File.exist?(file) && !File.realpath(file).start_with?("#{root}/")
        written_outside ? File.stat(file) : stat
      end

      #: (String, File::Stat) -> bool
      def skipped?(path, stat)
        return true if SKIPPED.include?(path) || (@workload.builtin && path == "storage")
        return run_folder?(File.join(root, path)) if stat.directory?

        !stat.symlink? && (!stat.file? || !stat.readable? || own_output?(stat))
      end

      #: (String) -> bool
      def run_folder?(folder)
        %w[plan.json .gitignore].all? { |name| File.file?(File.join(folder, name)) } ||
          File.basename(folder).start_with?(System::Scratch::PREFIX) || folder == System::Cache.path
      end

      #: (File::Stat) -> bool
      def own_output?(stat)
        [$stdout, $stderr].grep(IO).any? { |io| io.stat.ino == stat.ino && io.stat.dev == stat.dev }
      end

      #: (String, File::Stat) -> void
      def add(path, stat)
        @entries[path] = stat
        @bytes += stat.size
        return if @entries.size <= MOST_FILES && @bytes <= MOST_BYTES

        raise InputError.new(
          "#{root} holds more than #{MOST_FILES} files or #{MOST_BYTES >> 30} GB, and each variant needs a copy",
          at: @workload.location("app"), hint: "move bulky data out and link to it; links are not followed"
        )
      end

      #: (Array[String]) -> String
      def digest(paths)
        sum = Digest::SHA256.new
        paths.each do |path|
          stat = entries.fetch(path)
          file = File.join(root, path)
          content = stat.symlink? ? File.readlink(file) : stat.mtime.to_r.to_s
          content = File.binread(file) if stat.file? && stat.size <= MOST_DIGESTED_BYTES
          sum << path << "\0#{stat.size}\0" << content
        end
        sum.hexdigest[0, 16].to_s
      end
    end
  end
end
