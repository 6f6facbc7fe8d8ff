# frozen_string_literal: true

require "etc"

module Railgauge
  # Railgauge as users get it: installed for one Ruby outside the checkout, in a folder that the user who runs it cannot
  # write to.
  class InstalledGem
    # That of a user who is not root.
    USER = Process.uid.zero? ? Etc.getpwnam("nobody").then { |user| {uid: user.uid, gid: user.gid} } : {}

    # The gem's files alone, as a repository, with the gem built from them beside it.
    def self.source(folder)
      spec = Gem::Specification.load(File.join(ROOT, "railgauge.gemspec"))
      spec.files.each do |path|
        target = File.join(folder, path)
        FileUtils.mkdir_p(File.dirname(target))
        FileUtils.cp(File.join(ROOT, path), target, preserve: true)
      end
      [%w[init -q], %w[add .], %w[commit -qm Release]].each do |words|
        system(*Repository::GIT, *words, chdir: folder, exception: true)
      end
      folder
    end

    def initialize(ruby, folder, source:)
      @ruby = Rubies::Interpreter.describe(ruby, nil)
      @folder = FileUtils.mkdir_p(folder).first
      @source = source
      default_path = run({}, "-e", "print Gem.default_path.join(':')")
      @env = @ruby.env.merge("GEM_HOME" => folder, "GEM_PATH" => "#{folder}:#{default_path}")
    end

    attr_reader :env

    # Each of these installs it, and gives the words that run it.
    def by_gem
      build, install = [Manual.step("gem build"), Manual.step("gem install")].map { |step| step.command.split.drop(1) }
      gem(*build, chdir: @source)
      # A conda Ruby's gemrc overrides GEM_HOME.
      gem(*install, "--no-document", "--install-dir", @folder, chdir: @source)
      [@ruby.executable, File.join(@folder, "bin/railgauge")]
    end

    def by_gemfile
      gemfile = File.join(@folder, "Gemfile")
      File.write(gemfile, "source \"https://rubygems.org\"\ngem \"railgauge\", git: #{"file://#{@source}".inspect}\n")
      run(building.merge("BUNDLE_GEMFILE" => gemfile), "-e", Rubies::BundleInstaller::RUN_BUNDLER, "install")
      bundler = [@ruby.executable, "-e", Rubies::BundleInstaller::RUN_BUNDLER]
      ["env", "BUNDLE_GEMFILE=#{gemfile}", *bundler, "exec", "railgauge"]
    end

    # The forum's gems take minutes to compile, so they come from the cache of the other tests.
    # One is left for the user to install.
    def lend_gems(cache)
      Dir.mktmpdir do |folder|
        FileUtils.cp(Dir.glob("#{ROOT}/workloads/forum/Gemfile*"), folder)
        Rubies::BundleInstaller.new(@ruby, "#{folder}/Gemfile").call {}
      end
      store = Dir.glob(System::Cache.path("gems", "*-#{@ruby.fingerprint}")).fetch(0)
      stores = FileUtils.mkdir_p("#{cache}/railgauge/gems").first
      System::Cache.locked(store) { FileUtils.cp_r(store, stores, preserve: true) }
      FileUtils.rm_r(Dir.glob("#{cache}/railgauge/gems/*/*/*/*/kramdown-*"))
    end

    def read_only
      FileUtils.chmod_R("a-w", @folder)
      yield
    ensure
      FileUtils.chmod_R("u+w", @folder)
    end

    private

    def building = env.merge("PATH" => Rubies::CompilerLinks.path_for(@ruby.config, env["PATH"]))

    def gem(*words, chdir: "/")
      run(building, "-rrubygems/gem_runner", "-e", "Gem::GemRunner.new.run(ARGV)", "--", *words, chdir:)
    end

    def run(env, *words, chdir: "/")
      outcome = System::Child.capture(@ruby.command(*words, env:, chdir:), timeout_seconds: 900)
      outcome.success ? outcome.output : raise(outcome.output)
    end
  end
end
