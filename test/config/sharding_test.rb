# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class ConfigShardingTest < ConfigCase
    def test_a_shard_is_two_numbers
      assert_equal Shard.new(index: 2, count: 4), shard("2 / 4")
      assert_refused("two numbers") { shard("2") }
      assert_refused("I from 1 to N") { shard("0/4") }
      assert_refused("at most 1000") { shard("1/1001") }
    end

    def test_the_error_names_the_sizes_that_the_kind_and_mode_need
      assert_refused("one has no `actions` and `warmup`") { sized("builtin: forum") }
      assert_refused(/one has no `iterations`\z/) { sized("builtin: gc, warmup: 0") }
      assert_refused(/one has no `actions`\z/) { sized("builtin: forum, mode: memory") }
    end

    def test_boots_and_commands_need_no_size
      assert_nil sized("builtin: forum, mode: startup").actions
      assert_equal 1, sized("command: ls").actions
      assert_equal 3, sized("command: ls, iterations: 3").actions
    end

    private

    def shard(text) = Config::Sharding.shard(Config::Field.of(text, "--shard", label: "shard"))

    def sized(keys) = Config::Sharding.sized(load_text("#{PLAIN}workloads: {one: {#{keys}}}")).workloads.first
  end
end
