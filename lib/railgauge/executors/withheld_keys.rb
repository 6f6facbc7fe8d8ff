# frozen_string_literal: true

module Railgauge
  module Executors
    # Takes the keys out of a copy of an app that is to leave this machine.
    class WithheldKeys
      # An app that commits these keeps its keys elsewhere, and needs them to boot.
      LOCAL_SETTINGS = %r{(\A|/)config/(secrets|application|.*\.local)\.yml\z} #: Regexp
      BUNDLER_SETTINGS = %r{(\A|/)\.bundle/config\z} #: Regexp

      # @rbs @files: Staging::AppFiles

      #: (Staging::AppFiles) -> void
      def initialize(files)
        @files = files
      end

      # Gives the paths of what it took out of the copy in this folder.
      #: (String) -> Array[String]
      def remove_from(folder)
        paths = @files.entries.reject { |_path, stat| stat.directory? }.keys
        whole_files = paths.select { |path| key_file?(path) }
        whole_files.each { |path| File.delete(File.join(folder, path)) }

        bundler_files = paths.select { |path| path.b.match?(BUNDLER_SETTINGS) && @files.entries.fetch(path).file? }
        stripped = bundler_files.select { |path| strip_credentials(File.join(folder, path)) }
        whole_files + stripped.map { |path| "the credentials in #{path}" }
      end

      private

      #: (String) -> bool
      def key_file?(path)
        System::Masking::KeyFiles.include?(path) || (path.b.match?(LOCAL_SETTINGS) && !tracked?(path))
      end

      #: (String) -> bool
      def tracked?(path) = !System::Git.run(@files.root, "ls-files", "--", path).to_s.empty?

      # Whether it had any.
      #: (String) -> bool
      def strip_credentials(file)
        lines = File.binread(file).lines
        kept = lines.reject { |line| System::Masking::Names.secret?(line[/\A\w*/].to_s) }
        File.binwrite(file, kept.join)
        kept.size < lines.size
      end
    end
  end
end
