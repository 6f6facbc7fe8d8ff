# frozen_string_literal: true

require "fileutils"

module Railgauge
  module ProfileRuns
    # Compiles the profilers of time and of allocations for one Ruby, once, into the cache.
    class ExtensionCompiler
      VERSIONS = Gem::Requirement.new(">= 3.1", "< 4.1") #: Gem::Requirement
      TIMEOUT_SECONDS = 600 #: Integer

      # @rbs @ruby: Rubies::Interpreter
      # @rbs @notify: notify

      #: (Rubies::Interpreter, notify: notify) -> void
      def initialize(ruby, notify:)
        @ruby = ruby
        @notify = notify
      end

      # Its path. Raises MeasureError if this Ruby or this machine cannot have it.
      #: () -> String
      def library
        unless VERSIONS.satisfied_by?(Gem::Version.new(@ruby.version))
          raise MeasureError, "the allocation profiler needs Ruby 3.1 to 4.0, not #{@ruby.version}"
        end

        System::Cache.locked(cache_folder) do |folder|
          library = File.join(folder, "railgauge_profiler.#{@ruby.config["DLEXT"]}")
          compile(library) unless File.file?(library)
          library
        end
      end

      private

      #: () -> Array[String]
      def source_files
        Dir.children(RecorderInstaller::SOURCE).sort.map { |name| File.join(RecorderInstaller::SOURCE, name) }
      end

      #: () -> String
      def cache_folder
        sources = source_files.map { |file| File.binread(file) }
        System::Cache.path("profilers", System::Cache.key(@ruby.fingerprint, *sources))
      end

      #: (String) -> void
      def compile(library)
        @notify.call("Compiling the profiler for #{@ruby.label} (once)")
        System::Scratch.open do |folder|
          FileUtils.cp(source_files, folder)
          path = Rubies::CompilerLinks.path_for(@ruby.config, @ruby.env["PATH"])
          configure = @ruby.command("extconf.rb", env: {"PATH" => path}, chdir: folder)
          run_step(configure)
          run_step(configure.with(argv: ["make"]))
          System::AtomicFile.write(library, File.binread(File.join(folder, File.basename(library))))
        end
      end

      #: (System::Command) -> void
      def run_step(command)
        outcome = System::Child.capture(command, timeout_seconds: TIMEOUT_SECONDS)
        return if outcome.success

        raise MeasureError.new(
          "the allocation profiler did not compile; it needs a C compiler, make, and this Ruby's headers",
          details: outcome.tail(10)
        )
      rescue Errno::ENOENT
        raise MeasureError, "the allocation profiler needs a C compiler and make"
      end
    end
  end
end
