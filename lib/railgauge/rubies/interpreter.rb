# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Rubies
    # One installed Ruby, as it describes itself.
    class Interpreter < Value
      DESCRIBE = <<~'RUBY' #: String
        require "rbconfig"
        jits = defined?(RubyVM) ? %w[MJIT YJIT ZJIT].select { |name| RubyVM.const_defined?(name) }.map(&:downcase) : []
        jits |= ["mjit"] if RbConfig::CONFIG["MJIT_SUPPORT"] == "yes"
        jits -= ["mjit"] if RbConfig::CONFIG["MJIT_SUPPORT"] == "no"
        maps = File.exist?("/proc/self/maps") ? File.binread("/proc/self/maps") : ""
        facts = RbConfig::CONFIG.merge(
          "executable" => RbConfig.ruby, "description" => RUBY_DESCRIPTION, "version" => RUBY_VERSION, "engine" => RUBY_ENGINE,
          "engine_version" => defined?(RUBY_ENGINE_VERSION) ? RUBY_ENGINE_VERSION : RUBY_VERSION, "jits" => jits.join(" "),
          "libraries" => maps.scan(%r{/lib\w*malloc\S*}).uniq.join(" "),
          "bundler" => defined?(Gem) ? Gem::Specification.find_all_by_name("bundler").map(&:version).max : ""
        )
        facts.each { |name, value| puts "railgauge\t#{name}\t#{value}" }
      RUBY
      # The JIT that each other engine always has.
      OWN_JITS = {"jruby" => "jvm", "truffleruby" => "graal"}.freeze #: Hash[String, String]

      # @rbs self.@described: Hash[String, Interpreter]

      attr_reader :executable #: String
      attr_reader :description #: String
      # That of the language, which on another engine is not the engine's own.
      attr_reader :version #: String
      # Its RbConfig, with the other facts of DESCRIBE.
      attr_reader :config #: Hash[String, String]

      # Yields news of a build.
      #: (Variant) ?{ (String) -> void } -> Interpreter
      def self.for(variant, &notify)
        at = variant.location("ruby")
        build = variant.build
        return describe(Builder.new(build, at:, notify: ->(text) { notify&.call(text) }).call, at) if build

        wanted = variant.ruby || RbConfig.ruby
        describe(wanted.include?("/") ? wanted : Catalog.new.choose(wanted, variant).executable, at)
      end

      # Every workload asks, and JRuby takes seconds to answer.
      #: (String, Location?) -> Interpreter
      def self.describe(path, at)
        stat = File.stat(path)
        (@described ||= {})[[path, Dir.pwd, stat.ino, stat.mtime.to_r].join(" ")] ||= ask(path, at)
      rescue SystemCallError => error
        raise InputError.new("cannot run #{path}: #{error.message}", at:)
      end

      #: (String, Location?) -> Interpreter
      def self.ask(path, at)
        env = Environment.inherited(own_ruby: File.identical?(path, RbConfig.ruby))
        outcome = System::Child.capture(System::Command.new(argv: [path, "-e", DESCRIBE], env:, chdir: Dir.pwd))
        rows = outcome.output.lines(chomp: true).grep(/\Arailgauge\t/).map { |line| line.split("\t", 3) }
        config = rows.to_h { |row| [row[1].to_s, row[2].to_s] }
        raise InputError.new("#{path} is not a working Ruby", at:, details: outcome.tail(5)) unless config["description"]

        new(executable: config["executable"], description: config["description"], version: config["version"], config:)
      end
      private_class_method :ask

      #: () -> String
      def engine = config.fetch("engine")

      #: () -> bool
      def cruby? = engine == "ruby"

      #: () -> String
      def label = "#{cruby? ? "Ruby" : description[/\A\S+/]} #{config.fetch("engine_version")} (#{executable})"

      #: () -> Array[String]
      def jits = [*OWN_JITS[engine], *config.fetch("jits").split.reject { |name| name == "yjit" && !yjit? }]

      # The malloc that it uses when none is preloaded.
      #: () -> String
      def malloc = Malloc.name_among(config.fetch("libraries").split, self)

      #: (String) -> bool
      def older_than?(other) = Gem::Version.new(version) < Gem::Version.new(other)

      # A Ruby without YJIT takes the flag with no more than a warning.
      #: () -> bool
      def yjit? = cruby? && System::Child.capture(command("--yjit", "--disable-gems", "-e", "exit RubyVM::YJIT.enabled?")).success

      # Changes when the Ruby is rebuilt in place, even at the same version.
      #: () -> String
      def fingerprint
        library = File.join(config["archlibdir"] || config["libdir"].to_s, config["LIBRUBY"].to_s)
        files = [executable, library].select { |file| File.file?(file) }
        System::Cache.key(description, *files.flat_map { |file| [File.realpath(file), File.size(file), File.mtime(file).to_i] })
      end

      # The environment in which it runs with nothing asked of it. `ruby` on PATH is this Ruby.
      #: () -> Hash[String, String]
      def env
        inherited = Environment.inherited(own_ruby: File.identical?(executable, RbConfig.ruby))
        folder = File.dirname(executable)
        links = System::Links.folder_of("ruby" => executable) unless File.identical?(File.join(folder, "ruby"), executable)
        inherited.merge("PATH" => [links, folder, inherited["PATH"]].compact.join(":"))
      end

      #: (*String, ?env: Hash[String, String], ?chdir: String) -> System::Command
      def command(*arguments, env: {}, chdir: "/")
        System::Command.new(argv: [executable, *arguments], env: self.env.merge(env), chdir:)
      end
    end
  end
end
