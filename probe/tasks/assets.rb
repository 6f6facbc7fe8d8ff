# frozen_string_literal: true

# Compiles a Rails app's assets, in its copy.
require "rake"
load File.expand_path("Rakefile")
# Before Rails 7, every app has Sprockets in its bundle, whether it loads it or not.
Rake::Task["assets:precompile"].invoke if Rake::Task.task_defined?("assets:precompile")
