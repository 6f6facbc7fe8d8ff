# frozen_string_literal: true

require "test_helper"

module Railgauge
  class KnownListingTest < Test
    include CachedSteps

    PLAIN = <<~'RUBY'
      source "https://rubygems.org"
      git_source(:github) { |repo| "https://github.com/#{repo}.git" }
      ruby file: ".ruby-version"
      gem 'rails', "~> 7.2", require: false # It's #1
      group :development, :test do
        gem "tzinfo-data", platforms: %i[windows jruby], :require => nil
      end
    RUBY

    def setup
      use_own_cache
      @folder = File.dirname(write("gems/rails/lib/rails.rb", ""))
      ENV["HOME"] = scratch
    end

    def test_bundler_is_asked_again_when_anything_that_it_reads_has_changed
      assert_equal [true, false], [asks?, asks?]
      assert asks?(gemfile: "#{PLAIN}gem 'puma'")
      assert asks?(lock: "other")
      assert asks?(env: {"BUNDLE_WITHOUT" => "test"})
      %w[app/.bundle/config .bundle/config].each { |path| assert write(path, "BUNDLE_ONLY: web") && asks?, path }
      refute asks?
      FileUtils.rm_r(@folder)
      assert asks?
    end

    def test_a_gemfile_that_is_a_program_is_always_run
      programs = ["gem 'a' if ENV['A']", "eval_gemfile 'more'", "gemspec", "gem \"\#{1}\"", "gem `name`", "ruby 3; x"]
      programs.each { |line| assert_equal [true, true], Array.new(2) { asks?(gemfile: PLAIN + line) }, line }
      assert_equal [true, true], Array.new(2) { asks?(lock: "PATH\n  remote: engines\n") }
    end

    def test_what_railgauge_adds_to_a_gemfile_is_no_program
      upgraded = Rubies::GemfileUpgrade.new(from: "3.1", to: "3.4").gemfile(PLAIN, lock: nil)
      gemfile = upgraded + Rubies::BundleInstaller::WITHOUT_IDLE_GIT_GEMS
      assert_equal [true, false], Array.new(2) { asks?(gemfile:) }
    end

    private

    def asks?(gemfile: PLAIN, lock: "GEM", env: {})
      ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)
      listing = Rubies::KnownListing.new(ruby, ruby.command(env:), gemfile: write("app/Gemfile", gemfile), lock:)
      bundle = Rubies::Bundle.new(load_paths: {"rails" => [@folder]})
      asked = false
      assert_equal(bundle, listing.fetch { (asked = true) && bundle })
      asked
    end
  end
end
