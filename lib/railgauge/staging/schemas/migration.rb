# frozen_string_literal: true

module Railgauge
  module Staging
    module Schemas
      # One migration of Active Record or Sequel, wherever in the app it lies.
      class Migration < Value
        NAMES = "[0-9]*_*.rb" #: String
        # Folders whose migrations are those of other programs.
        FOREIGN_FOLDERS = %r{(\A|/)(\.\.|test|spec|node_modules|templates)/|\A(tmp|log|vendor/bundle)/} #: Regexp
        SEQUEL = /Sequel\.migration|Sequel::Migration|ROM::SQL\.migration/ #: Regexp
        # An app may have a base class of its own.
        ACTIVE_RECORD = /^\s*class\s.*<.*Migration/ #: Regexp
        USUAL_FOLDER = "db/migrate/" #: String
        COMMENT_OR_SPACE = /^\s*#.*$|\s/ #: Regexp

        # From the app's root.
        attr_reader :path #: String
        attr_reader :file #: String
        # The name of the gem that runs it.
        attr_reader :library #: String
        # Of its code, without comments and layout.
        attr_reader :digest #: String

        #: (String) -> Array[Migration]
        def self.all_in(root) = Dir.glob("**/#{NAMES}", base: root).filter_map { |path| at(path, root:) }

        # Nil if that is no migration.
        #: (String, root: String) -> Migration?
        def self.at(path, root:)
          file = File.join(root, path)
          return unless File.fnmatch?(NAMES, File.basename(path)) && File.file?(file)
          return if path.b.match?(FOREIGN_FOLDERS)

          source = File.binread(file)
          library = library_of(path, source)
          new(path:, file:, library:, digest: System::Cache.key(source.gsub(COMMENT_OR_SPACE, ""))) if library
        end

        #: (String, String) -> String?
        def self.library_of(path, source)
          return "sequel" if source.match?(SEQUEL)

          "activerecord" if source.match?(ACTIVE_RECORD) || path.start_with?(USUAL_FOLDER)
        end
        private_class_method :library_of

        #: () -> Integer
        def version = File.basename(path).to_i

        # The same for a migration that was only moved.
        #: () -> [Integer, String]
        def identity = [version, digest]
      end
    end
  end
end
