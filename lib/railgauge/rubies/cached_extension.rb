# frozen_string_literal: true

module Railgauge
  module Rubies
    # One folder of ext/, compiled for one Ruby, once, into the cache.
    class CachedExtension
      # @rbs @ruby: Interpreter
      # @rbs @name: String
      # @rbs @subject: String

      # The subject is what an error calls the extension.
      #: (Interpreter, String, subject: String) -> void
      def initialize(ruby, name, subject:)
        @ruby = ruby
        @name = name
        @subject = subject
      end

      # Its path. It yields before it compiles, and raises MeasureError if this machine cannot.
      #: () { () -> void } -> String
      def library
        System::Cache.locked(cache_folder) do |folder|
          library = File.join(folder, "railgauge_#{@name}.#{@ruby.config["DLEXT"]}")
          unless File.file?(library)
            yield
            ExtensionBuild.new(@ruby, sources:, subject: @subject).write(library)
          end
          library
        end
      end

      private

      #: () -> Array[String]
      def sources
        folder = File.join(ROOT, "ext", @name)
        Dir.children(folder).sort.map { |file| File.join(folder, file) }
      end

      #: () -> String
      def cache_folder
        texts = sources.map { |file| File.binread(file) }
        System::Cache.path("profilers", System::Cache.key(@ruby.fingerprint, *texts))
      end
    end
  end
end
