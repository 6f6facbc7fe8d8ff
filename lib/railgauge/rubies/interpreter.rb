# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Rubies
    # One installed Ruby, as it describes itself.
    class Interpreter < Value
      DESCRIBE_SCRIPT = File.join(ROOT, "probe/describe.rb") #: String
      # The JIT that each other engine always has.
      OWN_JITS = {"jruby" => "jvm", "truffleruby" => "graal"}.freeze #: Hash[String, String]

      # @rbs self.@described: Hash[String, Interpreter]

      attr_reader :executable #: String
      attr_reader :description #: String
      # That of the language, which on another engine is not the engine's own.
      attr_reader :version #: String
      # Its RbConfig, with the other facts that DESCRIBE_SCRIPT prints.
      attr_reader :config #: Hash[String, String]

      # The Ruby that a variant asks for. Yields news of a build.
      #: (Variant) ?{ (String) -> void } -> Interpreter
      def self.for(variant, &notify)
        path = executable_for(variant, notify: ->(text) { notify&.call(text) })
        describe(path, variant.location("ruby"))
      end

      # The answer is kept, since every workload asks and JRuby takes seconds.
      #: (String, Location?) -> Interpreter
      def self.describe(path, at)
        stat = File.stat(path)
        identity = [path, Dir.pwd, stat.ino, stat.mtime.to_r].join(" ")
        @described = {} unless defined?(@described)
        @described[identity] ||= run_describe_script(path, at)
      rescue SystemCallError => error
        raise InputError.new("cannot run #{path}: #{error.message}", at:)
      end

      #: (Variant, notify: notify) -> String
      def self.executable_for(variant, notify:)
        build = variant.build
        return Builder.new(build, at: variant.location("ruby"), notify:).call if build

        wanted = variant.ruby || RbConfig.ruby
        return wanted if wanted.include?("/")

        Catalog.new.choose(wanted, variant).executable
      end

      #: (String, Location?) -> Interpreter
      def self.run_describe_script(path, at)
        env = Environment.inherited(own_ruby: File.identical?(path, RbConfig.ruby))
        outcome = System::Child.capture(System::Command.new(argv: [path, DESCRIBE_SCRIPT], env:, chdir: Dir.pwd))
        config = facts_in(outcome.output)
        description = config["description"]
        raise InputError.new("#{path} is not a working Ruby", at:, details: outcome.tail(5)) unless description

        new(executable: config["executable"], description:, version: config["version"], config:)
      end

      #: (String) -> Hash[String, String]
      def self.facts_in(output)
        output.lines(chomp: true).grep(/\Arailgauge\t/).to_h do |line|
          _mark, name, value = line.split("\t", 3)
          [name.to_s, value.to_s]
        end
      end
      private_class_method :executable_for, :run_describe_script, :facts_in

      #: () -> String
      def engine = config.fetch("engine")

      #: () -> String
      def engine_version = config.fetch("engine_version")

      #: () -> bool
      def cruby? = engine == "ruby"

      #: () -> String
      def label
        engine_name = cruby? ? "Ruby" : description[/\A\S+/]
        "#{engine_name} #{engine_version} (#{executable})"
      end

      #: () -> Array[String]
      def jits
        names = config.fetch("jits").split
        names.delete("yjit") if names.include?("yjit") && !yjit?
        own_jit = OWN_JITS[engine]
        own_jit ? [own_jit, *names] : names
      end

      # The malloc that it uses when none is preloaded.
      #: () -> String
      def malloc = Malloc.name_among(config.fetch("libraries").split, self)

      #: (String) -> bool
      def older_than?(other) = Gem::Version.new(version) < Gem::Version.new(other)

      # A Ruby without YJIT takes the flag with no more than a warning.
      #: () -> bool
      def yjit?
        return false unless cruby?

        System::Child.capture(command("--yjit", "--disable-gems", "-e", "exit RubyVM::YJIT.enabled?")).success
      end

      # Changes when the Ruby is rebuilt in place, even at the same version.
      #: () -> String
      def fingerprint
        library = File.join(config["archlibdir"] || config["libdir"].to_s, config["LIBRUBY"].to_s)
        files = [executable, library].select { |file| File.file?(file) }
        stamps = files.flat_map { |file| [File.realpath(file), File.size(file), File.mtime(file).to_i] }
        System::Cache.key(description, *stamps)
      end

      # The environment in which it runs with nothing asked of it. `ruby` on PATH is this Ruby.
      #: () -> Hash[String, String]
      def env
        inherited = Environment.inherited(own_ruby: File.identical?(executable, RbConfig.ruby))
        path = [*folders_for_path, inherited["PATH"]].compact.join(":")
        inherited.merge("PATH" => path)
      end

      #: (*String, ?env: Hash[String, String], ?chdir: String) -> System::Command
      def command(*arguments, env: {}, chdir: "/")
        System::Command.new(argv: [executable, *arguments], env: self.env.merge(env), chdir:)
      end

      private

      # An executable with another name, such as ruby3.3 or jruby, needs a link that is called `ruby`.
      #: () -> Array[String]
      def folders_for_path
        folder = File.dirname(executable)
        return [folder] if File.identical?(File.join(folder, "ruby"), executable)

        [System::Links.folder_of("ruby" => executable), folder]
      end
    end
  end
end
