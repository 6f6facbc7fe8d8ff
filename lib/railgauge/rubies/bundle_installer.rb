# frozen_string_literal: true

require "fileutils"
require "json"

module Railgauge
  module Rubies
    # Installs a Gemfile for one Ruby into the cache. It works on a copy of the app, so Bundler may write there.
    class BundleInstaller
      RUN_BUNDLER = '$stdout.sync = true; load Gem.bin_path("bundler", "bundle")' #: String
      # A Gemfile may print too, so each row carries a mark.
      LIST_GEMS = <<~'RUBY' #: String
        require "bundler/setup"
        Bundler.load.specs.each do |spec|
          puts ["railgauge", spec.name, spec.version, *spec.full_require_paths].join("\t")
        end
      RUBY
      # Ends a Gemfile. To resolve, Bundler fetches every git gem, even those of groups that it will not install.
      WITHOUT_IDLE_GIT_GEMS = <<~RUBY #: String

        dependencies.reject! do |gem|
          gem.source.is_a?(Bundler::Source::Git) && (gem.groups - Bundler.settings[:without]).empty?
        end
        @sources.git_sources.select! { |source| dependencies.any? { |gem| gem.source == source } }
      RUBY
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

      # Yields before anything slow, and then gives `progress` its news. Leaves the lock file that was used beside the
      # Gemfile. Gems that are there already need no wait for another process that is installing.
      #: (?progress: notify?) { () -> void } -> Bundle
      def call(progress: nil)
        record = System::Cache.path("bundles", "#{cache_key}.json")
        remembered = restore(record)
        return remembered if remembered

        yield
        System::Cache.locked(gem_store) do
          bundle = keeping_settings { install(progress) }
          System::AtomicFile.write(record, JSON.generate(env: bundle.env, lock: bundle.lock, trimmed: trimmed?))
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

      # Nil if the cache has lost some of the gems.
      #: (String) -> Bundle?
      def restore(record)
        return unless File.exist?(record)

        saved = JSON.parse(File.read(record, encoding: "UTF-8"))
        File.write(lockfile, saved.fetch("lock"))
        trim_gemfile if saved["trimmed"]
        env = saved.fetch("env")
        return list_gems(env) unless env["BUNDLE_PATH"]

        command = ruby_command("-e", LIST_GEMS, env:)
        KnownListing.new(@ruby, command, gemfile: @gemfile, lock: saved.fetch("lock")).fetch { list_gems(env) }
      end

      # Bundler notes its options beside the Gemfile, where only the variant that happened to install would have them.
      #: () { () -> Bundle } -> Bundle
      def keeping_settings
        folder = File.join(File.dirname(@gemfile), ".bundle")
        config = File.join(folder, "config")
        made = [folder, config].find { |path| !File.exist?(path) }
        before = File.binread(config) if File.file?(config)
        yield.tap do
          FileUtils.rm_rf(made) if made
          File.binwrite(config, before) if before && File.binread(config) != before
        end
      end

      #: (notify?) -> Bundle
      def install(progress)
        refuse_without_bundler
        envs = install_envs(locked: !read_lock.nil?)
        result = first_that_installs(envs, progress)
        if result.is_a?(InstallLog) && result.cause == InstallLog::GIT && !@fixed
          trim_gemfile
          result = first_that_installs(envs.last(1), progress)
        end
        return result if result.is_a?(Bundle)

        # The Ruby's own gems may do, for an app that came from a system package or a machine with no gem server.
        installed || raise_install_failure(result)
      end

      # Or else the log of the last try.
      #: (Array[Hash[String, String]], notify?) -> (Bundle | InstallLog)
      def first_that_installs(envs, progress)
        original_lock = read_lock
        outcome = bundle_install(envs.fetch(0), progress)
        bundle = list_gems(envs.fetch(0).merge("BUNDLE_FROZEN" => "true")) if outcome.success
        return bundle if bundle

        File.write(lockfile, original_lock) if original_lock
        log = InstallLog.new(outcome)
        (envs.one? || log.cause.final) ? log : first_that_installs(envs.drop(1), progress)
      end

      #: () -> bool
      def trimmed? = File.binread(@gemfile).end_with?(WITHOUT_IDLE_GIT_GEMS)

      # The copy may be a link to the user's own file.
      #: () -> void
      def trim_gemfile
        return if trimmed?

        text = File.binread(@gemfile)
        FileUtils.rm_f(@gemfile)
        File.binwrite(@gemfile, text + WITHOUT_IDLE_GIT_GEMS)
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

      #: (Hash[String, String], notify?) -> System::Outcome
      def bundle_install(env, progress)
        jobs = System::Host.compile_job_count
        compiler_env = {"PATH" => CompilerLinks.path_for(@ruby.config, @ruby.env["PATH"]), "MAKEFLAGS" => "-j#{jobs}"}
        run_ruby("-e", RUN_BUNDLER, "--", "install", "--jobs", jobs.to_s, env: env.merge(compiler_env)) do |line|
          news = InstallLog.news_in(line)
          progress&.call(news) if news
        end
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

      #: (*String, env: Hash[String, String]) ?{ (String) -> void } -> System::Outcome
      def run_ruby(*arguments, env:, &watch)
        System::Child.capture(ruby_command(*arguments, env:), timeout_seconds: INSTALL_TIMEOUT_SECONDS, &watch)
      end

      #: (*String, env: Hash[String, String]) -> System::Command
      def ruby_command(*arguments, env:)
        whole_env = env.merge(@settings, {"BUNDLE_GEMFILE" => @gemfile})
        @ruby.command(*arguments, env: whole_env, chdir: File.dirname(@gemfile))
      end

      #: () -> void
      def refuse_without_bundler
        return unless bundler_version.empty?

        raise MeasureError.new("#{@ruby.label} has no Bundler", hint: "install a version of Bundler that runs on it")
      end

      #: (InstallLog) -> bot
      def raise_install_failure(log)
        message = "could not install the gems for #{@ruby.label}"
        raise MeasureError.new(message, details: log.details, hint: log.cause.hint)
      end
    end
  end
end
