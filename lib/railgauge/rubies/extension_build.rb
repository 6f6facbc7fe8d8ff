# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Rubies
    # Compiles one of Railgauge's own C extensions for one Ruby, and leaves its sources as they are.
    class ExtensionBuild
      TIMEOUT_SECONDS = 600 #: Integer

      # @rbs @ruby: Interpreter
      # @rbs @sources: Array[String]
      # @rbs @subject: String

      # The subject is what an error calls the extension.
      #: (Interpreter, sources: Array[String], subject: String) -> void
      def initialize(ruby, sources:, subject:)
        @ruby = ruby
        @sources = sources
        @subject = subject
      end

      # Raises MeasureError if this machine cannot compile it.
      #: (String) -> void
      def write(library)
        System::Scratch.open do |folder|
          FileUtils.cp(@sources, folder)
          path = CompilerLinks.path_for(@ruby.config, @ruby.env["PATH"])
          configure = @ruby.command("extconf.rb", env: {"PATH" => path}, chdir: folder)
          run_step(configure)
          run_step(configure.with(argv: ["make"]))
          System::AtomicFile.write(library, File.binread(File.join(folder, File.basename(library))))
        end
      end

      private

      #: (System::Command) -> void
      def run_step(command)
        outcome = System::Child.capture(command, timeout_seconds: TIMEOUT_SECONDS)
        return if outcome.success

        raise MeasureError.new(
          "#{@subject} did not compile; it needs a C compiler, make, and this Ruby's headers",
          details: outcome.tail(10)
        )
      rescue Errno::ENOENT
        raise MeasureError, "#{@subject} needs a C compiler and make"
      end
    end
  end
end
