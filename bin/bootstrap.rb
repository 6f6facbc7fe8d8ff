# frozen_string_literal: true

require "rbconfig"
require "zlib"

# Makes a checkout's own gems loadable, and installs them under vendor/ on first use.
module Bootstrap
  ROOT = File.expand_path("..", __dir__)

  # Bundler's settings are put back afterwards, so that no child process inherits this bundle.
  def self.setup(without:)
    original = ENV.to_h
    ENV.update(bundler_env(without))
    install unless system(*bundle("check"), out: File::NULL, err: File::NULL)
    require "bundler/setup"
  ensure
    ENV.replace(original)
  end

  # Bundler takes a second to start, so the command remembers the load paths that it gave for this Ruby and lock file.
  def self.setup_command
    memo = memo_path
    paths = File.file?(memo) ? File.read(memo, encoding: "UTF-8").split("\0") : []
    return restore(paths) if paths.any? && paths.all? { |path| File.directory?(path) }

    before = $LOAD_PATH.dup
    setup(without: %w[lint test])
    added = $LOAD_PATH - before
    remember(memo, added.select { |path| File.directory?(path) })
  end

  def self.memo_path
    lock = File.binread(File.join(ROOT, "Gemfile.lock"))
    inputs = [ROOT, RbConfig.ruby, RUBY_DESCRIPTION, lock].map(&:b)
    File.join(ROOT, "vendor", "load-paths-#{Zlib.crc32(inputs.join)}")
  end

  # Net::SSH asks RubyGems itself for the gems that read keys.
  def self.restore(paths)
    home = File.join(ROOT, "vendor/bundle", RUBY_ENGINE, RbConfig::CONFIG["ruby_version"])
    Gem.paths = {"GEM_HOME" => home, "GEM_PATH" => home}
    $LOAD_PATH.unshift(*paths)
  end

  # A checkout that cannot be written to is only slower.
  def self.remember(memo, paths)
    partial = "#{memo}.#{Process.pid}"
    File.binwrite(partial, paths.map(&:b).join("\0"))
    File.rename(partial, memo)
  rescue SystemCallError
    nil
  end

  def self.bundler_env(without)
    {
      "BUNDLE_GEMFILE" => File.join(ROOT, "Gemfile"),
      "BUNDLE_WITHOUT" => without.join(":"),
      "BUNDLE_FROZEN" => "true",
      "BUNDLE_PATH" => File.join(ROOT, "vendor/bundle"),
      "BUNDLE_APP_CONFIG" => File.join(ROOT, ".bundle"),
      # Otherwise Bundler downloads the version that wrote the lock file, which a newer Ruby may not run.
      "BUNDLER_VERSION" => Gem::Specification.find_by_name("bundler").version.to_s,
      "RUBYOPT" => nil
    }
  end

  def self.bundle(*arguments) = [RbConfig.ruby, "-e", 'load Gem.bin_path("bundler", "bundle")', "--", *arguments]

  def self.install
    warn "Installing Railgauge's own gems (once)"
    return if system({"PATH" => compiler_path}, *bundle("install", "--quiet", "--jobs", "4"), out: :err)

    warn "railgauge: could not install its gems; that needs a C compiler, make, Ruby's headers and the gem server"
    exit 3
  end

  # Asked of a child, since whatever this process loads before Bundler could clash with the lock file.
  def self.compiler_path
    script = 'print Railgauge::Rubies::CompilerLinks.path_for(RbConfig::CONFIG, ENV["PATH"])'
    IO.popen([RbConfig.ruby, "-I", File.join(ROOT, "lib"), "-rrailgauge", "-e", script], &:read)
  end
end
