# frozen_string_literal: true

require "test_helper"

module Railgauge
  class GemfileUpgradeTest < Test
    def test_only_gems_that_left_between_the_two_rubies_are_added
      assert_equal %w[racc], added_gems(from: "3.1.2", to: "3.3.0")
      assert_empty added_gems(from: "3.3.0", to: "3.3.6")
      assert_empty added_gems(from: "3.4.8", to: "3.1.2")
    end

    def test_a_gem_that_is_locked_already_is_not_added
      assert_empty added_gems(from: "3.1.2", to: "3.3.0", lock: "GEM\n  specs:\n    racc (1.8.1)\n")
    end

    def test_lines_keep_their_numbers
      gemfile = upgrade.gemfile("\uFEFFruby '3.1.2'\ngem 'rack'\n", lock: nil)
      assert_equal ["def ruby(*) end; ruby '3.1.2'\n", "gem 'rack'\n"], gemfile.lines.first(2)
    end

    def test_a_block_comment_still_starts_its_line
      assert_match(/^=begin$/, upgrade.gemfile("=begin\n=end\n", lock: nil))
    end

    def test_the_lock_loses_its_ruby
      lock = "DEPENDENCIES\n  rack\n\nRUBY VERSION\n   ruby 3.1.2p20\n\nBUNDLED WITH\n   2.3.7\n"
      assert_equal "DEPENDENCIES\n  rack\n\nBUNDLED WITH\n   2.3.7\n", upgrade.lock(lock)
    end

    private

    def upgrade(from: "3.1.2", to: "3.3.0") = Rubies::GemfileUpgrade.new(from:, to:)

    def added_gems(lock: nil, **versions) = upgrade(**versions).gemfile("", lock:).scan(/^gem "([\w-]+)"/).flatten
  end
end
