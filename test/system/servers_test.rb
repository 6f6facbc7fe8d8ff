# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ServersTest < Test
    include CommandCase

    def test_init_sets_up_a_forking_server_and_its_workers_are_proved
      write("app/Gemfile", "source 'https://rubygems.org'\ngem 'pitchfork'\n")
      assert_includes railgauge("init", app).err, "under Pitchfork"
      done = compare("app", "jit=off", "gc.heap_growth_factor=1.2", "--mode", "throughput", *QUICK)
      proven = done.setups.map { |setup| [setup.dig("server", "name"), setup["gc"]] }
      assert_equal [["pitchfork", {}], ["pitchfork", {"heap_growth_factor" => 1.2}]], proven
      assert_nothing_refused
    end

    def test_an_old_puma_earns_the_keep_alive_caveat
      write("app/Gemfile", "source 'https://rubygems.org'\ngem 'puma', '~> 6.4'\n")
      assert_includes compare(app, "default", "--mode", "throughput", *QUICK).caveats, "keep_alive_tail"
    end
  end
end
