# frozen_string_literal: true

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

      MOST_FILES = 200_000 #: Integer
      MOST_BYTES = 4 * 1024 * 1024 * 1024 #: Integer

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
        add_folder(nil)
      end

      #: () -> AppDigests
      def digests = AppDigests.new(self, @workload)

      private

      # A file that goes away meanwhile is passed over.
      #: (String?) -> void
      def add_folder(folder)
        Dir.children(File.join(root, folder.to_s), encoding: "UTF-8").sort.each do |name|
          path = folder ? File.join(folder, name) : name
          stat = stat_of(path)
          next if skipped?(path, stat)

          add_entry(path, stat)
          add_folder(path) if stat.directory? && name != LINKED && !path.b.match?(EMPTIED)
        rescue Errno::ENOENT
          next
        end
      end

      #: (String) -> File::Stat
      def stat_of(path)
        file = File.join(root, path)
        stat = File.lstat(file)
        followed = stat.symlink? && path.b.match?(WRITTEN) && leads_outside?(file)
        followed ? File.stat(file) : stat
      end

      #: (String) -> bool
      def leads_outside?(link) = File.exist?(link) && !File.realpath(link).start_with?("#{root}/")

      #: (String, File::Stat) -> bool
      def skipped?(path, stat)
        return true if SKIPPED.include?(path)
        return true if @workload.builtin && path == "storage"
        return own_folder?(File.join(root, path)) if stat.directory?
        return false if stat.symlink?

        !stat.file? || !stat.readable? || own_output?(stat)
      end

      # Whether Railgauge made it: a run, a scratch folder or the cache.
      #: (String) -> bool
      def own_folder?(folder)
        return true if %w[plan.json .gitignore].all? { |name| File.file?(File.join(folder, name)) }

        File.basename(folder).start_with?(System::Scratch::PREFIX) || folder == System::Cache.path
      end

      # Whether this process's output is redirected there.
      #: (File::Stat) -> bool
      def own_output?(stat)
        [$stdout, $stderr].grep(IO).any? { |io| io.stat.ino == stat.ino && io.stat.dev == stat.dev }
      end

      #: (String, File::Stat) -> void
      def add_entry(path, stat)
        @entries[path] = stat
        @bytes += stat.size
        return if @entries.size <= MOST_FILES && @bytes <= MOST_BYTES

        raise InputError.new(
          "#{root} holds more than #{MOST_FILES} files or #{MOST_BYTES >> 30} GB, and each variant needs a copy",
          at: @workload.location("app"), hint: "move bulky data out and link to it; links are not followed"
        )
      end
    end
  end
end
