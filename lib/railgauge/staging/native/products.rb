# frozen_string_literal: true

module Railgauge
  module Staging
    module Native
      # What a compiler has left among the user's files, and git does not track. It was made from other sources than a
      # revision's, and for one Ruby.
      class Products
        LIBRARY = /\.(so(\.\d+)*|bundle|dylib)\z/ #: Regexp
        INTERMEDIATE = %r{
          \.(o|lo|a|la|gch)\z |
          (\A|/)(mkmf\.log|CMakeCache\.txt|config\.status|\.[^/]*\.time)\z |
          (\A|/)(CMakeFiles/|tmp/[^/]*-(linux|darwin|freebsd)[^/]*/|target/(.+/)?(release|debug)/)
        }x #: Regexp
        # A Makefile beside one of these was generated.
        GENERATORS = %w[extconf.rb mkmf.log CMakeCache.txt config.status].freeze #: Array[String]
        SOURCE = /\.(c|cc|cpp|cxx|rs|go|zig)\z/ #: Regexp
        # What a package manager installed is no part of the project's code.
        INSTALLED = %r{(\A|/)(node_modules|site-packages|\d+\.\d+\.\d+[^/]*/(gems|extensions|bundler))/} #: Regexp
        # ELF, and Mach-O for one processor or several.
        PROGRAM_MARKS = ["\x7FELF".b, "\xCF\xFA\xED\xFE".b, "\xCA\xFE\xBA\xBE".b].freeze #: Array[String]

        # From the root of the files.
        attr_reader :paths #: Array[String]

        # @rbs @files: AppFiles

        # Whether a path names compiled code that a program can load.
        #: (String) -> bool
        def self.library?(path) = path.b.match?(LIBRARY) && !path.b.match?(INSTALLED)

        # Whether it names code to compile.
        #: (String) -> bool
        def self.source?(path) = path.b.match?(SOURCE) && !path.b.match?(INSTALLED)

        #: (AppFiles) -> void
        def initialize(files)
          @files = files
          own = files.entries.reject { |path, stat| stat.directory? || path.b.match?(INSTALLED) }.keys
          tracked = Revisions::WorkingTree.new(files.root).tracked
          untracked = own - tracked

          made = untracked.select { |path| Products.library?(path) || intermediate?(path) }
          made.reject! { |path| third_party?(path) } if own.none? { |path| Products.source?(path) }
          made |= untracked.select { |path| program?(path) } if tracked.any? { |path| Products.source?(path) }
          @paths = made
        end

        # Those that run, or are loaded.
        #: () -> Array[String]
        def binaries = paths.reject { |path| intermediate?(path) }

        private

        #: (String) -> bool
        def intermediate?(path)
          return path.b.match?(INTERMEDIATE) unless File.basename(path) == "Makefile"

          GENERATORS.any? { |name| File.file?(File.join(@files.root, File.dirname(path), name)) }
        end

        # In a project with nothing to compile, a plain C library came from elsewhere, and suits any Ruby.
        #: (String) -> bool
        def third_party?(path) = File.basename(path).start_with?("lib")

        #: (String) -> bool
        def program?(path)
          stat = @files.entries.fetch(path)
          stat.file? && stat.executable? && PROGRAM_MARKS.include?(File.binread(File.join(@files.root, path), 4))
        end
      end
    end
  end
end
