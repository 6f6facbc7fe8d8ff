# frozen_string_literal: true

module Railgauge
  module Rubies
    # Finds malloc libraries, and tells which one a process uses.
    module Malloc
      # File names in order of preference, and the Debian package that has them.
      KNOWN = {
        "jemalloc" => {files: %w[libjemalloc.so.2 libjemalloc.so.1 libjemalloc.so], package: "libjemalloc2"},
        "tcmalloc" => {files: %w[libtcmalloc_minimal.so.4 libtcmalloc.so.4], package: "libtcmalloc-minimal4"},
        "mimalloc" => {files: %w[libmimalloc.so.3 libmimalloc.so.2 libmimalloc.so], package: "libmimalloc2.0"}
      }.freeze #: Hash[String, {files: Array[String], package: String}]

      # The path of a known malloc's library, if it is installed.
      #: (String) -> String?
      def self.find(name)
        files = KNOWN.fetch(name)[:files]
        paths = files.product(library_folders).map { |file, folder| File.expand_path(file, folder) }
        paths.find { |path| File.file?(path) }
      end

      # The library to preload for a variant, if any.
      #: (Variant) -> String?
      def self.library_for(variant)
        name = variant.malloc
        return if name.nil? || name == "system"
        return preloadable(name) unless KNOWN.key?(name)

        find(name) || refuse_missing(name, variant)
      end

      # The malloc of a process of this Ruby that has loaded these libraries.
      #: (Array[String], Interpreter) -> String
      def self.name_among(libraries, ruby)
        files = libraries.map { |path| File.basename(path) }
        loaded = KNOWN.keys.find { |name| files.any? { |file| file.start_with?("lib#{name}") } }
        return loaded if loaded

        ruby.config["MAINLIBS"].to_s.include?("jemalloc") ? "jemalloc" : "system"
      end

      # The file that the dynamic linker binds `malloc` to, where it will tell: any library can be preloaded, and
      # most do not replace malloc.
      #: (Interpreter, Hash[String, String]) -> String?
      def self.provider(ruby, env)
        preloads = env.slice(System::Platform.current.preload_variable)
        command = ruby.command("--disable-gems", "-e", "", env: preloads.merge("LD_DEBUG" => "bindings"))
        bindings = System::Child.capture(command).output.lines.grep(/binding file \S*ruby.* symbol `malloc'/)
        bindings.last.to_s[/ to (.+) \[\d+\]: /, 1]
      end

      #: () -> Array[String]
      def self.library_folders
        processor = RUBY_PLATFORM[/\A[^-]+/]
        multiarch = Dir.glob("/usr/lib/#{processor}-linux-*")
        [*ENV["LD_LIBRARY_PATH"].to_s.split(":"), "/usr/local/lib", *multiarch, "/usr/lib64", "/usr/lib"]
      end

      # The list of preloads is split on spaces and colons and has no quoting, so such a path goes through a link.
      #: (String) -> String
      def self.preloadable(path)
        return path unless path.match?(/[ :]/)

        System::Cache.locked(System::Cache.path("mallocs", System::Cache.key(path))) do |folder|
          link = File.join(folder, File.basename(path).tr(" :", "_"))
          File.symlink(path, link) unless File.symlink?(link)
          link
        end
      end

      #: (String, Variant) -> bot
      def self.refuse_missing(name, variant)
        raise InputError.new(
          "variant #{variant.name} asks for #{name}, which is not installed",
          at: variant.location("malloc"),
          hint: "install it (#{KNOWN.fetch(name)[:package]} on Debian), or give the library's path",
          variant: variant.name
        )
      end
      private_class_method :library_folders, :preloadable, :refuse_missing
    end
  end
end
