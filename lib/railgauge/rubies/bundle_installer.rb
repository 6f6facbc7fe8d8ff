# frozen_string_literal: true

require "json"

module Railgauge
  module Rubies
    # Installs a Gemfile for one Ruby into the cache. It works on a copy of the app, so Bundler may write there.
    class BundleInstaller
      RUN_BUNDLER = 'load Gem.bin_path("bundler", "bundle")' #: String
      # A Gemfile may print too, so each row carries a mark.
      LIST_GEMS = <<~'RUBY' #: String
        require "bundler/setup"
        Bundler.load.specs.each do |spec|
          puts ["railgauge", spec.name, spec.version, *spec.full_require_paths].join("\t")
        end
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

      # `settings` are the experiment's variables, which a Gemfile may read. A `fixed` lock file is never resolved
      # again.
      #: (Interpreter, String, ?settings: Hash[String, String], ?fixed: bool) -> void
      def initialize(ruby, gemfile, settings: {}, fixed: false)
        @ruby = ruby
        @gemfile = gemfile
        @settings = settings.select { |name, _| name.start_with?("BUNDLE_") || !name.match?(Environment::WITHHELD) }
        @fixed = fixed
      end

      # Yields before anything slow. Leaves the lock file that was used beside the Gemfile.
      #: () { () -> void } -> Bundle
      def call
        System::Cache.locked(gem_store) do
          record = System::Cache.path("bundles", "#{cache_key}.json")
          remembered = restore(record)
          next remembered if remembered

          yield
          bundle = install
          System::AtomicFile.write(record, JSON.generate(env: bundle.env, lock: bundle.lock))
          bundle
        end
      end

      # The gems that the Ruby already has, if they are enough.
      #: () -> Bundle?
      def installed = list_gems(base_env)

      private

      # Apps share the store, so a gem is compiled once for each Ruby.
      #: () -> String
      def gem_store = System::Cache.path("gems", "#{@ruby.engine_version}-#{@ruby.fingerprint}")

      #: () -> String
      def lockfile = BundleInstaller.lock_of(@gemfile)

      #: () -> String?
      def read_lock
        File.read(lockfile, encoding: "UTF-8") if File.exist?(lockfile)
      end

      #: () -> String
      def cache_key
        groups = @settings.slice("BUNDLE_WITH", "BUNDLE_WITHOUT")
        System::Cache.key(@ruby.fingerprint, File.read(@gemfile, encoding: "UTF-8"), read_lock, groups)
      end

      # The gems are listed afresh, so a cache that has lost some is filled again.
      #: (String) -> Bundle?
      def restore(record)
        return unless File.exist?(record)

        saved = JSON.parse(File.read(record, encoding: "UTF-8"))
        File.write(lockfile, saved.fetch("lock"))
        list_gems(saved.fetch("env"))
      end

      #: () -> Bundle
      def install
        refuse_without_bundler
        original_lock = read_lock
        failures = install_envs(locked: !original_lock.nil?).map do |env|
          outcome = bundle_install(env)
          bundle = list_gems(env.merge("BUNDLE_FROZEN" => "true")) if outcome.success
          return bundle if bundle

          File.write(lockfile, original_lock) if original_lock
          outcome
        end
        # The Ruby's own gems may do, for an app that came from a system package or a machine with no gem server.
        installed || raise_install_failure(failures.last)
      end

      # What to try in turn: the lock file as it is, and then as this Ruby and platform need it.
      #: (locked: bool) -> Array[Hash[String, String]]
      def install_envs(locked:)
        env = base_env.merge("BUNDLE_PATH" => gem_store)
        envs = [] #: Array[Hash[String, String]]
        envs << env.merge("BUNDLE_FROZEN" => "true") if locked
        envs << env.merge("BUNDLE_FROZEN" => "false") unless @fixed
        envs
      end

      # Bundler would otherwise fetch the version that wrote the lock file, which this Ruby may not run.
      #: () -> Hash[String, String]
      def base_env = {"BUNDLE_WITHOUT" => "development:test", "BUNDLER_VERSION" => bundler_version}

      # Empty if the Ruby has none.
      #: () -> String
      def bundler_version = @ruby.config["bundler"].to_s

      #: (Hash[String, String]) -> System::Outcome
      def bundle_install(env)
        jobs = System::Host.compile_job_count
        compiler_env = {"PATH" => CompilerLinks.path_for(@ruby.config, @ruby.env["PATH"]), "MAKEFLAGS" => "-j#{jobs}"}
        run_ruby("-e", RUN_BUNDLER, "--", "install", "--jobs", jobs.to_s, env: env.merge(compiler_env))
      end

      # Nil if the bundle does not load under these variables.
      #: (Hash[String, String]) -> Bundle?
      def list_gems(env)
        outcome = run_ruby("-e", LIST_GEMS, env:)
        return unless outcome.success

        rows = outcome.output.lines(chomp: true).grep(/\Arailgauge\t/).map { |line| line.split("\t") }
        gems = rows.sort.to_h { |_mark, name, version| [name, version] }
        load_paths = rows.sort.to_h { |_mark, name, _version, *paths| [name, paths] }
        Bundle.new(env:, lock: read_lock, gems:, load_paths:)
      end

      #: (*String, env: Hash[String, String]) -> System::Outcome
      def run_ruby(*arguments, env:)
        whole_env = env.merge(@settings, {"BUNDLE_GEMFILE" => @gemfile})
        command = @ruby.command(*arguments, env: whole_env, chdir: File.dirname(@gemfile))
        System::Child.capture(command, timeout_seconds: INSTALL_TIMEOUT_SECONDS)
      end

      #: () -> void
      def refuse_without_bundler
        return unless bundler_version.empty?

        raise MeasureError.new("#{@ruby.label} has no Bundler", hint: "install a version of Bundler that runs on it")
      end

      #: (System::Outcome?) -> bot
      def raise_install_failure(outcome)
        details = outcome.with(output: outcome.output.gsub(BACKTRACE, "")).tail(25) if outcome
        raise MeasureError.new(
          "could not install the gems for #{@ruby.label}",
          details:, hint: "native gems need a C compiler, make, and this Ruby's headers"
        )
      end
    end
  end
end
