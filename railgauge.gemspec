# frozen_string_literal: true

require_relative "lib/railgauge/version"

Gem::Specification.new do |spec|
  spec.name = "railgauge"
  spec.version = Railgauge::VERSION
  spec.authors = ["The Railgauge authors"]
  spec.summary = "Tells whether a change makes a Ruby or Rails app faster or leaner, and how sure that is."
  spec.description = "Runs variants of a Rails app or a Ruby script in lockstep, proves that each setting took " \
    "effect, checks every response, and gives a verdict with a confidence interval in minutes on a noisy machine."
  spec.license = "MIT"
  spec.required_ruby_version = ">= 3.1"
  spec.metadata["rubygems_mfa_required"] = "true"

  spec.files = Dir.glob("{exe,ext,lib,page,probe,worker,workloads,docs,examples,image}/**/*", base: __dir__)
    .grep_v(%r{\Aworkloads/\w+/(log|tmp|storage)/|/railgauge-runs/})
    .select { |path| File.file?(File.join(__dir__, path)) } + %w[README.md CHANGELOG.md LICENSE railgauge.gemspec]
  spec.extensions = ["ext/http/extconf.rb"]
  spec.bindir = "exe"
  spec.executables = ["railgauge"]

  # Without this and ed25519, SSHKit cannot read the keys that OpenSSH makes.
  spec.add_dependency "bcrypt_pbkdf", "~> 1.1"
  spec.add_dependency "builder", "~> 3.2"
  spec.add_dependency "csv", "~> 3.2"
  spec.add_dependency "ed25519", "~> 1.3"
  spec.add_dependency "htmlentities", "~> 4.3"
  spec.add_dependency "llhttp", "~> 0.6"
  # Version 8 compiles its own openssl gem on Ruby 3.1, which needs OpenSSL's headers.
  spec.add_dependency "net-ssh", "~> 7.2"
  spec.add_dependency "prism", ">= 1.2", "< 3"
  spec.add_dependency "ruby-progressbar", "~> 1.13"
  spec.add_dependency "sshkit", "~> 1.23"
  spec.add_dependency "thor", "~> 1.3"
  spec.add_dependency "unicode-display_width", ">= 2.5", "< 4"
  spec.add_dependency "vega", "~> 0.4"
end
