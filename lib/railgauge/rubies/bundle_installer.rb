# frozen_string_literal: true

require "etc"
require "json"

module Railgauge
  module Rubies
    # Installs a Gemfile for one Ruby into the cache. It works on a copy of the app, so Bundler may write there.
    class BundleInstaller
      RUN_BUNDLER = 'load Gem.bin_path("bundler", "bundle")' #: String
      LIST_GEMS = <<~'RUBY' #: String
        require "bundler/setup"
        Bundler.load.specs.each { |spec| puts ["railgauge", spec.name, spec.version, *spec.full_require_paths].join("\t") }
      RUBY
      # Bundler follows a compiler's error with its own frames, wrapped at any space.
      BACKTRACE = /^\s*\S+:\d+:in\s+[`'][^']*'\n/ #: Regexp
      INSTALL_TIMEOUT_SECONDS = 3600 #: Integer

      # @rbs @ruby: Interpreter
      # @rbs @gemfile: String
      # @rbs @settings: Hash[String, String]
      # @rbs @fixed: bool

      #: (String) -> String
      def self.lock_of(gemfile) = gemfile.end_with?("gems.rb") ? gemfile.sub(/rb\z/, "locked") : "#{gemfile}.lock"

      # `settings` are the experiment's variables, which a Gemfile may read. A `fixed` lock file is never resolved again.
      #: (Interpreter, String, ?settings: Hash[String, String], ?fixed: bool) -> void
      def initialize(ruby, gemfile, settings: {}, fixed: false)
        @ruby = ruby
        @gemfile = gemfile
        @settings = settings.reject { |name, _| !name.start_with?("BUNDLE_") && name.match?(Environment::WITHHELD) }
        @fixed = fixed
      end

      # Yields before anything slow. Leaves the lock file that was used beside the Gemfile.
      #: () { () -> void } -> Bundle
      def call
        System::Cache.locked(store) do
          record = System::Cache.path("bundles", "#{key}.json")
          cached(record) || begin
            yield
            install.tap { |bundle| System::AtomicFile.write(record, JSON.generate(env: bundle.env, lock: bundle.lock)) }
          end
        end
      end

      # The gems that the Ruby already has, if they are enough.
      #: () -> Bundle?
      def installed = listed(base_env)

      private

      # Apps share the store, so a gem is compiled once for each Ruby.
      #: () -> String
      def store = System::Cache.path("gems", "#{@ruby.config["engine_version"]}-#{@ruby.fingerprint}")

      #: () -> String
      def lockfile = BundleInstaller.lock_of(@gemfile)

      #: () -> String?
      def lock = (File.read(lockfile, encoding: "UTF-8") if File.exist?(lockfile))

      #: () -> String
      def key = System::Cache.key(@ruby.fingerprint, File.read(@gemfile, encoding: "UTF-8"), lock, @settings.slice("BUNDLE_WITH", "BUNDLE_WITHOUT"))

      # The gems are listed afresh, so a cache that has lost some is filled again.
      #: (String) -> Bundle?
      def cached(record)
        return unless File.exist?(record)

        saved = JSON.parse(File.read(record, encoding: "UTF-8"))
        File.write(lockfile, saved.fetch("lock"))
        listed(saved.fetch("env"))
      end

      # The lock file as it is, then as this Ruby and platform need it, and last the gems that the Ruby already has,
      # for an app that came from a system package or a machine with no gem server.
      #: () -> Bundle
      def install
        raise MeasureError.new("#{@ruby.label} has no Bundler", hint: "install a version of Bundler that runs on it") if @ruby.config["bundler"].to_s.empty?

        original = lock
        failures = [("true" if original), ("false" unless @fixed)].compact.map do |frozen|
          env = base_env.merge("BUNDLE_PATH" => store, "BUNDLE_FROZEN" => frozen)
          outcome = bundler(env, "install", "--jobs", Etc.nprocessors.to_s)
          bundle = listed(env.merge("BUNDLE_FROZEN" => "true")) if outcome.success
          return bundle if bundle

          File.write(lockfile, original) if original
          outcome
        end
        installed || raise(MeasureError.new(
          "could not install the gems for #{@ruby.label}", details: failures.last&.then { |last| last.with(output: last.output.gsub(BACKTRACE, "")).tail(25) },
          hint: "native gems need a C compiler, make, and this Ruby's headers"
        ))
      end

      # Bundler would otherwise fetch the version that wrote the lock file, which this Ruby may not run.
      #: () -> Hash[String, String]
      def base_env = {"BUNDLE_WITHOUT" => "development:test", "BUNDLER_VERSION" => @ruby.config["bundler"].to_s}

      #: (Hash[String, String], *String) -> System::Outcome
      def bundler(env, *arguments)
        tools = {"PATH" => CompilerLinks.path_for(@ruby.config, @ruby.env["PATH"]), "MAKEFLAGS" => "-j#{Etc.nprocessors}"}
        run(env.merge(tools), "-e", RUN_BUNDLER, "--", *arguments)
      end

      #: (Hash[String, String]) -> Bundle?
      def listed(env)
        outcome = run(env, "-e", LIST_GEMS)
        return unless outcome.success

        rows = outcome.output.lines(chomp: true).grep(/\Arailgauge\t/).map { |line| line.split("\t") }.sort
        Bundle.new(env:, lock:, gems: rows.to_h { |row| [row[1], row[2]] }, load_paths: rows.to_h { |row| [row[1], row.drop(3)] })
      end

      #: (Hash[String, String], *String) -> System::Outcome
      def run(env, *arguments)
        command = @ruby.command(*arguments, env: env.merge(@settings, {"BUNDLE_GEMFILE" => @gemfile}), chdir: File.dirname(@gemfile))
        System::Child.capture(command, timeout_seconds: INSTALL_TIMEOUT_SECONDS)
      end
    end
  end
end
