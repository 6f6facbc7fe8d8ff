# frozen_string_literal: true

require "test_helper"

module Railgauge
  class InstallLogTest < Test
    def test_a_git_gem_that_cannot_be_fetched_gives_gits_own_cause_once
      write("app/Gemfile", "gem 'gone', git: '#{scratch}/nowhere'")
      error = assert_raises(MeasureError) { install }
      assert_match(/git could not fetch.*BUNDLE_WITHOUT/, error.hint)
      assert_equal 1, error.details.scan(/fatal: .*does not exist/).size, error.details
    end

    def test_a_git_gem_of_a_group_that_is_not_needed_is_not_fetched
      slow_steps = 0
      2.times do
        write("app/Gemfile", "gem 'gone', git: '#{scratch}/nowhere', group: :development")
        write("app/Gemfile.lock", lock_of_another_platform)
        assert_equal ["bundler"], install { slow_steps += 1 }.gems.keys
      end
      assert_equal 1, slow_steps
    end

    def test_a_native_gem_is_named_while_it_compiles
      line = "Installing sqlite3 2.9.0 (x86_64-linux) with native extensions"
      assert_equal "  compiling sqlite3 2.9.0", Rubies::InstallLog.news_in(line)
      assert_nil Rubies::InstallLog.news_in("Installing rack 3.1.0")
    end

    private

    def install(&before)
      cache = ENV["XDG_CACHE_HOME"]
      ENV["XDG_CACHE_HOME"] = "#{scratch}/cache"
      ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)
      Rubies::BundleInstaller.new(ruby, "#{scratch}/app/Gemfile").call { before&.call }
    ensure
      ENV["XDG_CACHE_HOME"] = cache
    end

    def lock_of_another_platform = <<~LOCK
      GIT
        remote: #{scratch}/nowhere
        revision: #{"a" * 40}
        specs:
          gone (1.0)

      GEM
        specs:

      PLATFORMS
        arm64-darwin-23

      DEPENDENCIES
        gone!
    LOCK
  end
end
