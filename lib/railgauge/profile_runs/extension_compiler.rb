# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Compiles the profilers of time and of allocations for one Ruby, once, into the cache.
    class ExtensionCompiler
      VERSIONS = Gem::Requirement.new(">= 3.1", "< 4.1") #: Gem::Requirement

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
        Rubies::ExtensionBuild.new(@ruby, sources: source_files, subject: "the allocation profiler").write(library)
      end
    end
  end
end
