# frozen_string_literal: true

require "fileutils"

module Railgauge
  module ProfileRuns
    # Gets the recorders ready for one Ruby, in the cache: the extension compiled, and the samplers' gems installed apart from any Gemfile of the program.
    class RecorderInstaller
      SOURCE = File.join(ROOT, "ext/profiler") #: String
      GEMS = {"stackprof" => "~> 0.2.26", "vernier" => "~> 1.8", "ruby-prof" => ">= 1.6, < 3"}.freeze #: Hash[String, String]
      VERSIONS = Gem::Requirement.new(">= 3.1", "< 4.1") #: Gem::Requirement

      # @rbs @ruby: Rubies::Interpreter
      # @rbs @notify: notify

      #: (Rubies::Interpreter, notify: notify) -> void
      def initialize(ruby, notify:)
        @ruby = ruby
        @notify = notify
      end

      # The probe's settings for "memory", "time", "calls" or "evidence". Raises MeasureError if this Ruby cannot have that.
      # Over a boot, Vernier's libraries would clash with a bundle that is not loaded yet.
      #: (String, boot: bool) -> Hash[String, untyped]
      def settings(kind, boot:)
        raise MeasureError, "#{@ruby.label} is not CRuby" unless @ruby.cruby?

        case kind
        when "memory" then {"profile" => kind, "extension" => extension}
        when "calls" then {"profile" => kind, "profiler_paths" => paths("ruby-prof")}
        when "time" then ((boot || @ruby.older_than?("3.3")) ? "stackprof" : "vernier").then { |name| {"profile" => name, "profiler_paths" => paths(name)} }
        else {"profile" => kind}
        end
      end

      private

      #: () -> String
      def extension
        raise MeasureError, "the allocation profiler needs Ruby 3.1 to 4.0, not #{@ruby.version}" unless VERSIONS.satisfied_by?(Gem::Version.new(@ruby.version))

        sources = Dir.children(SOURCE).sort.map { |name| File.binread(File.join(SOURCE, name)) }
        System::Cache.locked(System::Cache.path("profilers", System::Cache.key(@ruby.fingerprint, *sources))) do |folder|
          File.join(folder, "railgauge_profiler.#{@ruby.config["DLEXT"]}").tap { |library| compile(library) unless File.file?(library) }
        end
      end

      #: (String) -> void
      def compile(library)
        @notify.call("Compiling the allocation profiler for #{@ruby.label} (once)")
        System::Scratch.open do |folder|
          FileUtils.cp(Dir.children(SOURCE).map { |name| File.join(SOURCE, name) }, folder)
          configure = @ruby.command("extconf.rb", env: {"PATH" => Rubies::CompilerLinks.path_for(@ruby.config, @ruby.env["PATH"])}, chdir: folder)
          [configure, configure.with(argv: ["make"])].each { |command| run(command) }
          System::AtomicFile.write(library, File.binread(File.join(folder, File.basename(library))))
        end
      end

      #: (System::Command) -> void
      def run(command)
        outcome = System::Child.capture(command, timeout_seconds: 600)
        raise MeasureError.new("the allocation profiler did not compile; it needs a C compiler, make, and this Ruby's headers", details: outcome.tail(10)) unless outcome.success
      rescue Errno::ENOENT
        raise MeasureError, "the allocation profiler needs a C compiler and make"
      end

      #: (String) -> Array[String]
      def paths(name)
        System::Scratch.open do |folder|
          File.write(gemfile = File.join(folder, "Gemfile"), "source \"https://rubygems.org\"\ngem #{name.inspect}, #{GEMS.fetch(name).split(", ").map(&:inspect).join(", ")}\n")
          Rubies::BundleInstaller.new(@ruby, gemfile).call { @notify.call("Installing #{name} for #{@ruby.label} (once)") }.load_paths.except("bundler").values.flatten
        end
      end
    end
  end
end
