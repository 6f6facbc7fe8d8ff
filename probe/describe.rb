# frozen_string_literal: true

# Prints what a Ruby knows of itself, for Rubies::Interpreter. A wrapper may print too, so each line carries a mark.
require "rbconfig"
require_relative "railgauge_probe/platform"

def jits
  return [] unless defined?(RubyVM)

  names = %w[MJIT YJIT ZJIT].select { |name| RubyVM.const_defined?(name) }.map(&:downcase)
  # Whether MJIT's module is defined does not tell whether this build has MJIT.
  case RbConfig::CONFIG["MJIT_SUPPORT"]
  when "yes" then names | ["mjit"]
  when "no" then names - ["mjit"]
  else names
  end
end

def malloc_libraries
  paths = RailgaugeProbe::Platform.libraries || []
  paths.flat_map { |path| path.scan(%r{/lib\w*malloc\S*}) }.uniq
end

def newest_bundler
  Gem::Specification.find_all_by_name("bundler").map(&:version).max if defined?(Gem)
end

facts = RbConfig::CONFIG.merge(
  "executable" => RbConfig.ruby,
  "description" => RUBY_DESCRIPTION,
  "version" => RUBY_VERSION,
  "engine" => RUBY_ENGINE,
  "engine_version" => defined?(RUBY_ENGINE_VERSION) ? RUBY_ENGINE_VERSION : RUBY_VERSION,
  "jits" => jits.join(" "),
  "libraries" => malloc_libraries.join(" "),
  "bundler" => newest_bundler
)
facts.each { |name, value| puts "railgauge\t#{name}\t#{value}" }
