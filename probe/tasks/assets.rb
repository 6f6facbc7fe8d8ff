# frozen_string_literal: true

# Compiles a Rails app's assets, in its copy.
require "rake"
load File.expand_path("Rakefile")
Rake::Task["assets:precompile"].invoke
