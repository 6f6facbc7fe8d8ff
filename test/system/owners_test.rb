# frozen_string_literal: true

require "test_helper"

module Railgauge
  class OwnersTest < Test
    include CommandCase
    include SmallRails
    include OtherRubies

    LEAK = <<~RUBY
      AUDIT = []
      RECENT = []
      ActiveSupport::Notifications.subscribe("process_action.action_controller") do |event|
        AUDIT << event
        RECENT.push("recent " * 9000).shift(RECENT.size / 30)
      end
    RUBY

    def test_a_profile_names_the_constant_that_a_subscriber_fills_and_no_bounded_cache
      write("shop/config/initializers/audit.rb", LEAK)
      rails("")
      shop_experiment("")
      holders = profile("--retained")["holders"]
      assert_equal ["AUDIT"], holders.map { |holder| holder["path"] }
      assert_operator holders.first["objects"], :>, 20
    end

    def test_memory_mode_names_the_holder_on_old_and_new_rubies
      write("leak.rb", "module Audit; @hooks = []; def self.add(text); @hooks << proc { text }; end; end\n" \
        "run_benchmark { Audit.add('x' * 2000) }\n")
      rubies = %w[2.3 3.4 4.0].map { |version| "ruby=#{ruby(version)}" }
      found = compare("leak.rb", *rubies, *%w[--mode memory --exactly 3 --iterations 2000]).json
      assert_equal ["Audit.@hooks"] * 3, found["growth"].map { |growth| growth["holder"] }
      assert_includes railgauge("report", "run").out.split.join(" "), "Its largest holder is `Audit.@hooks`."
    end

    def test_a_boot_is_booked_to_its_gems_and_initializers
      write("shop/tool/tool.gemspec", 'Gem::Specification.new("tool", "1.0") { |s| s.summary = "A"; s.authors = ["B"] }')
      write("shop/tool/lib/tool.rb", "require 'tool/more'\nTABLE = 'x' * 60 * 1024**2\n")
      write("shop/tool/lib/tool/more.rb", "sleep 1\n")
      write("shop/config/initializers/slow.rb", "sleep 2\n")
      rails("", config: "Kernel.require 'tool'\ninitializer('shop.warm') { sleep 0.5 }")
      File.write("#{scratch}/shop/Gemfile", %(gem "tool", path: "tool"\n), mode: "a")
      shop_experiment("")
      found = profile("--startup")
      gems, initializers = found.values_at("gems", "initializers").map { |parts| parts.to_h { |part| [part["name"], part] } }

      assert_operator gems.dig("tool", "wall_s"), :>=, 0.95
      assert_in_delta 60, gems.dig("tool", "rss") / 1024**2, 5
      assert_operator gems.dig("activerecord", "objects"), :>, 1000
      assert_operator initializers.dig("config/initializers/slow.rb", "wall_s"), :>=, 1.95
      assert_operator initializers.dig("shop.warm", "wall_s"), :>=, 0.45
      assert_equal "#{scratch}/shop/config/application.rb", initializers.dig("shop.warm", "file")
      assert_operator initializers.dig("load_config_initializers", "wall_s"), :<, 1.9
    end

    private

    def profile(*options) = railgauge("profile", *options, "--out", "out", "--no-headroom", "--format", "json").json
  end
end
