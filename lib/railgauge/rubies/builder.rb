# frozen_string_literal: true

module Railgauge
  module Rubies
    # Builds a Ruby into the cache, under a name made of all that went into it. The user's source is only read.
    class Builder
      # A source's `key` changes whenever its files do. `write` puts them in a folder, and gives the top of the tree.
      # @rbs!
      #   interface _Source
      #     def key: () -> String
      #     def write: (String) -> String
      #   end

      # These reach the compiler, so they are part of a build.
      COMPILER_VARIABLES = %w[CC CXX CFLAGS CPPFLAGS LDFLAGS RUSTC].freeze #: Array[String]

      # @rbs @build: Build
      # @rbs @at: Location?
      # @rbs @notify: notify
      # @rbs @source: _Source
      # @rbs @prefix: Prefix

      #: (Build, at: Location?, notify: notify) -> void
      def initialize(build, at:, notify:)
        @build = build
        @at = at
        @notify = notify
        @source = open_source
        @prefix = Prefix.new(System::Cache.path("builds", cache_key))
      end

      # Gives the executable. A compiler would disturb another run's measuring, so it waits for the machine.
      #: () -> String
      def call
        return @prefix.executable if @prefix.complete?

        System::MachineLock.hold(waiting: @notify) do
          @prefix.fill { |work_folder| build_tree(@source.write(work_folder)) }
        end
      end

      private

      #: () -> _Source
      def open_source
        return GitSource.new(@build, at: @at) if @build.remote? || @build.ref
        return FolderSource.new(@build.source, at: @at) if File.directory?(@build.source)

        TarballSource.new(@build.source, at: @at)
      end

      #: () -> String
      def cache_key
        patches = @build.patches.map { |file| File.binread(file) }
        System::Cache.key(@source.key, patches, configure_arguments, ENV.to_h.slice(*COMPILER_VARIABLES))
      end

      # Where CFLAGS is given, configure takes `cflags` and then ignores it.
      #: () -> Array[String]
      def configure_arguments
        cflags = @build.cflags
        return @build.configure unless cflags

        given = @build.configure.grep(/\ACFLAGS=/).last&.delete_prefix("CFLAGS=") || ENV["CFLAGS"]
        setting = given ? "CFLAGS=#{given} #{cflags}" : "cflags=#{cflags}"
        [*@build.configure, setting]
      end

      #: (String) -> void
      def build_tree(tree)
        @notify.call("Building Ruby from #{ingredients.join(", ")}; its log is #{@prefix.log}")
        apply_patches(tree)
        skip_missing_gems(tree)
        generate_configure(tree) unless configurable?(tree)

        configure = ["sh", "./configure", "--prefix=#{@prefix.folder}", "--disable-install-doc", *configure_arguments]
        run_step("configuring Ruby", configure, tree:)
        run_step("compiling Ruby", ["make", "-j#{System::Host.compile_job_count}"], tree:)
        run_step("installing Ruby", %w[make install], tree:)
      end

      #: () -> Array[String]
      def ingredients
        patch_names = @build.patches.map { |file| File.basename(file) }
        [File.basename(@build.source), @build.ref, *patch_names].compact
      end

      #: (String) -> void
      def apply_patches(tree)
        @build.patches.each do |file|
          run_step("applying #{File.basename(file)}", ["patch", "-p1", "--batch", "--forward", "--input", file], tree:)
        end
      end

      # Debian's source comes without the bundled gems, and make would try to download them.
      #: (String) -> void
      def skip_missing_gems(tree)
        return unless File.directory?(File.join(tree, "debian"))
        return if Dir.glob("gems/*.gem", base: tree).any?

        list = File.join(tree, "gems/bundled_gems")
        File.write(list, "") if File.file?(list)
      end

      # Ruby's own configure also needs config.guess, which Debian's source lacks and autogen.sh supplies.
      #: (String) -> bool
      def configurable?(tree)
        return false unless holds?(tree, "configure")

        holds?(tree, "tool/config.guess") || !holds?(tree, "autogen.sh")
      end

      #: (String) -> void
      def generate_configure(tree)
        if holds?(tree, "autogen.sh")
          run_step("generating configure", %w[sh autogen.sh], tree:)
        elsif holds?(tree, "configure.ac") || holds?(tree, "configure.in")
          run_step("generating configure", %w[autoconf], tree:)
        else
          raise InputError.new("#{@build.source} is not Ruby's source: it has no configure or configure.ac", at: @at)
        end
      end

      #: (String, String) -> bool
      def holds?(tree, file) = File.file?(File.join(tree, file))

      #: (String, Array[String], tree: String) -> void
      def run_step(title, argv, tree:)
        @notify.call("  #{title}")
        command = System::Command.new(argv:, env: Environment.inherited(own_ruby: false), chdir: tree)
        @prefix.run_step(title, command, at: @at) { |seconds| @notify.call("  still #{title}, after #{seconds} s") }
      end
    end
  end
end
