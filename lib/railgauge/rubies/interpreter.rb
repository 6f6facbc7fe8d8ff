# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Rubies
    # One installed Ruby, as it describes itself.
    class Interpreter < Value
      DESCRIBE = <<~'RUBY' #: String
        require "rbconfig"
        facts = RbConfig::CONFIG.merge(
          "executable" => RbConfig.ruby, "description" => RUBY_DESCRIPTION, "version" => RUBY_VERSION,
          "bundler" => Gem::Specification.find_all_by_name("bundler").map(&:version).max
        )
        facts.each { |name, value| puts "railgauge\t#{name}\t#{value}" }
      RUBY

      attr_reader :executable #: String
      attr_reader :description #: String
      attr_reader :version #: String
      # Its RbConfig, and under "bundler" its newest Bundler.
      attr_reader :config #: Hash[String, String]

      #: (Variant) -> Interpreter
      def self.for(variant)
        wanted = variant.ruby || RbConfig.ruby
        at = variant.location("ruby")
        return describe(wanted, at) if wanted.include?("/")

        found = on_path(at)
        match = found.select { |ruby| "#{ruby.version}.".start_with?("#{wanted}.") }.max_by { |ruby| ruby.version.split(".").map(&:to_i) }
        match || raise(InputError.new(
          "variant #{variant.name} asks for Ruby #{wanted}, but PATH has only #{found.map(&:version).uniq.join(", ")}",
          at:, hint: "give the path of its executable, such as `ruby: ~/.rubies/#{wanted}/bin/ruby`"
        ))
      end

      #: (Location?) -> Array[Interpreter]
      def self.on_path(at)
        files = ENV["PATH"].to_s.split(":").filter_map { |folder| System::Executable.find("ruby", path: folder) }
        [RbConfig.ruby, *files].uniq { |file| File.realpath(file) }.filter_map do |file|
          describe(file, at)
        rescue InputError
          nil
        end
      end

      #: (String, Location?) -> Interpreter
      def self.describe(path, at)
        env = Environment.inherited(own_ruby: File.identical?(path, RbConfig.ruby))
        outcome = System::Child.capture(System::Command.new(argv: [path, "-e", DESCRIBE], env:, chdir: Dir.pwd))
        rows = outcome.output.lines(chomp: true).grep(/\Arailgauge\t/).map { |line| line.split("\t", 3) }
        config = rows.to_h { |row| [row[1].to_s, row[2].to_s] }
        raise InputError.new("#{path} is not a working Ruby", at:, details: outcome.tail(5)) unless config["description"]

        new(executable: config["executable"], description: config["description"], version: config["version"], config:)
      rescue SystemCallError => error
        raise InputError.new("cannot run #{path}: #{error.message}", at:)
      end
      private_class_method :on_path, :describe

      #: () -> String
      def label = "Ruby #{version} (#{executable})"

      # A Ruby without YJIT takes the flag with no more than a warning.
      #: () -> bool
      def yjit? = System::Child.capture(command("--yjit", "--disable-gems", "-e", "exit RubyVM::YJIT.enabled?")).success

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
        inherited.merge("PATH" => [File.dirname(executable), inherited["PATH"]].compact.join(":"))
      end

      #: (*String, ?env: Hash[String, String], ?chdir: String) -> System::Command
      def command(*arguments, env: {}, chdir: "/")
        System::Command.new(argv: [executable, *arguments], env: self.env.merge(env), chdir:)
      end
    end
  end
end
