# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RubyEnvironmentTest < Test
    def test_what_would_change_a_variants_speed_is_withheld
      withheld = %w[RUBYOPT RUBY_YJIT_ENABLE LD_PRELOAD MALLOC_ARENA_MAX RAILS_MAX_THREADS MIN_THREADS BUNDLE_GEMFILE]
      passed = %w[PATH DATABASE_URL SECRET_KEY_BASE BUNDLE_GEMS__EXAMPLE__COM LD_LIBRARY_PATH]
      env = (withheld + passed).to_h { |name| [name, "1"] }
      assert_equal passed, Rubies::Environment.inherited(own_ruby: true, env:).keys
    end

    def test_gem_folders_pass_only_to_the_ruby_that_they_belong_to
      env = {"GEM_HOME" => "/gems"}
      assert_equal env, Rubies::Environment.inherited(own_ruby: true, env:)
      assert_empty Rubies::Environment.inherited(own_ruby: false, env:)
    end

    def test_what_bundle_exec_changed_is_put_back
      env = {
        "PATH" => "/bundle/bin:/bin",
        "BUNDLER_ORIG_PATH" => "/bin",
        "GEM_HOME" => "/bundle",
        "BUNDLER_ORIG_GEM_HOME" => "BUNDLER_ENVIRONMENT_PRESERVER_INTENTIONALLY_NIL"
      }
      assert_equal({"PATH" => "/bin"}, Rubies::Environment.inherited(own_ruby: true, env:))
    end
  end
end
