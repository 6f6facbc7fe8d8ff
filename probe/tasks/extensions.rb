# frozen_string_literal: true

# Builds the native extensions of a gem in its copy, as `gem install` would.
# The arguments are its gemspec, and the paths in its folder at which the program may also look for a library.
require "fileutils"
require "rubygems/ext"

gemspec, *places = ARGV.slice!(0..-1)
folder = File.dirname(gemspec)
Dir.chdir(folder)
spec = Gem::Specification.load(gemspec) || abort("#{File.basename(gemspec)} does not load")
# A copy has no repository, so a gemspec that asks git for its files finds none.
asks_git = File.binread(gemspec).include?("ls-files")
spec.extensions = Dir.glob("ext/**/extconf.rb") if spec.extensions.empty? && asks_git && RUBY_ENGINE != "jruby"
exit if spec.extensions.empty? || (spec.platform.to_s =~ /java/ && RUBY_ENGINE != "jruby")

built = File.join(ENV.fetch("TMPDIR"), "extensions-#{Process.pid}")
spec.define_singleton_method(:full_gem_path) { folder }
spec.define_singleton_method(:extension_dir) { built }
begin
  Gem::Ext::Builder.new(spec, []).build_extensions
rescue Gem::InstallError => error
  # The last lines name folders that will be gone.
  abort error.message.sub(/\s*^Gem files will remain.*/m, "")
end

FileUtils.rm_f(%w[gem.build_complete gem_make.out mkmf.log].map { |name| File.join(built, name) })
products = Dir.chdir(built) { Dir.glob("**/*").select { |path| File.file?(path) } }
products.each do |product|
  targets = places.select { |place| File.basename(place) == File.basename(product) }
  # Two extensions of one name cannot be told apart by it.
  targets.clear if products.count { |other| File.basename(other) == File.basename(product) } > 1
  [File.join(spec.raw_require_paths.first, product), *targets].each do |target|
    FileUtils.mkdir_p(File.dirname(target))
    FileUtils.rm_f(target)
    FileUtils.cp(File.join(built, product), target)
  end
end
