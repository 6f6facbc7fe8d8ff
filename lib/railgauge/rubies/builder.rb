# frozen_string_literal: true

require "etc"

module Railgauge
  module Rubies
    # Builds a Ruby into the cache, under a name made of all that went into it. The user's source is only read.
    class Builder
      SOURCES = {git: GitSource, folder: FolderSource, tarball: TarballSource}.freeze #: Hash[Symbol, untyped]
      # These reach the compiler, so they are part of a build.
      VARIABLES = %w[CC CXX CFLAGS CPPFLAGS LDFLAGS RUSTC].freeze #: Array[String]

      # @rbs @build: Build
      # @rbs @at: Location?
      # @rbs @notify: notify
      # @rbs @source: untyped
      # @rbs @prefix: Prefix

      #: (Build, at: Location?, notify: notify) -> void
      def initialize(build, at:, notify:)
        @build = build
        @at = at
        @notify = notify
        @source = SOURCES.fetch(kind).new(build, at)
        key = System::Cache.key(@source.key, build.patches.map { |file| File.binread(file) }, arguments, ENV.to_h.slice(*VARIABLES))
        @prefix = Prefix.new(System::Cache.path("builds", key))
      end

      # Gives the executable. A compiler would disturb another run's measuring, so it waits for the machine.
      #: () -> String
      def call
        return @prefix.executable if @prefix.complete?

        System::MachineLock.hold(waiting: @notify) { @prefix.fill { |work| build(@source.write(work)) } }
      end

      private

      #: () -> Symbol
      def kind
        return :git if @build.remote? || @build.ref

        File.directory?(@build.source) ? :folder : :tarball
      end

      #: (String) -> void
      def build(tree)
        @notify.call("Building Ruby from #{[File.basename(@build.source), @build.ref, *@build.patches.map { |file| File.basename(file) }].compact.join(", ")}; its log is #{@prefix.log}")
        @build.patches.each { |file| step("applying #{File.basename(file)}", tree, "patch", "-p1", "--batch", "--forward", "--input", file) }
        skip_missing_gems(tree)
        generate_configure(tree)
        step("configuring Ruby", tree, "sh", "./configure", "--prefix=#{@prefix.folder}", "--disable-install-doc", *arguments)
        step("compiling Ruby", tree, "make", "-j#{Etc.nprocessors}")
        step("installing Ruby", tree, "make", "install")
      end

      # Where CFLAGS is given, configure takes `cflags` and then ignores it.
      #: () -> Array[String]
      def arguments
        flags = @build.cflags or return @build.configure
        given = @build.configure.grep(/\ACFLAGS=/).last&.delete_prefix("CFLAGS=") || ENV["CFLAGS"]
        [*@build.configure, given ? "CFLAGS=#{given} #{flags}" : "cflags=#{flags}"]
      end

      # Debian's source comes without the bundled gems, and make would try to download them.
      #: (String) -> void
      def skip_missing_gems(tree)
        list = File.join(tree, "gems/bundled_gems")
        File.write(list, "") if File.file?(list) && File.directory?(File.join(tree, "debian")) && Dir.glob("gems/*.gem", base: tree).empty?
      end

      #: (String) -> void
      def generate_configure(tree)
        has = ->(name) { File.file?(File.join(tree, name)) }
        # Ruby's own configure also needs config.guess, which Debian's source lacks.
        return if has.call("configure") && (has.call("tool/config.guess") || !has.call("autogen.sh"))
        raise InputError.new("#{@build.source} is not Ruby's source: it has no configure or configure.ac", at: @at) unless %w[autogen.sh configure.ac configure.in].any?(&has)

        step("generating configure", tree, *(has.call("autogen.sh") ? %w[sh autogen.sh] : %w[autoconf]))
      end

      #: (String, String, *String) -> void
      def step(title, tree, *argv)
        @notify.call("  #{title}")
        command = System::Command.new(argv:, env: Environment.inherited(own_ruby: false), chdir: tree)
        @prefix.step(title, command, at: @at) { |seconds| @notify.call("  still #{title}, after #{seconds} s") }
      end
    end
  end
end
