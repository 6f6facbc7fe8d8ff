# frozen_string_literal: true

require "test_helper"

module Railgauge
  class InstalledGemTest < Test
    include CommandCase
    include OtherRubies

    def test_on_the_oldest_ruby
      check(need("Ruby 3.1", (RbConfig.ruby if RUBY_VERSION.start_with?("3.1."))), demo_way: :by_gemfile)
    end

    def test_on_the_newest_ruby = check(ruby("4.0"), demo_way: :by_gem)

    private

    # The demo's pilot takes a minute, so the other way of installing runs the same forum with its sizes given.
    def check(ruby, demo_way:)
      install = InstalledGem.new(ruby, "#{scratch}/gems", source: InstalledGem.source("#{scratch}/source"))
      commands = %i[by_gem by_gemfile].to_h { |way| [way, install.public_send(way)] }
      install.lend_gems("#{scratch}/home/.cache")
      prepare_home
      install.read_only do
        commands.each do |way, command|
          options = {command:, env: install.env.merge(home_env), unsetenv_others: true, **InstalledGem::USER}
          words = (way == demo_way) ? demo_words : ["compare", "forum", "jit=off", "default", *QUICK]
          measure_forum(words, "home/demo-#{way}", **options)
          profile("home/profile-#{way}", **options)
          refute_path_exists "#{scratch}/home/.cache/railgauge/clients", "it compiled its client once more"
        end
      end
    end

    def home_env
      home = "#{scratch}/home"
      {"HOME" => home, "XDG_CACHE_HOME" => nil, "TMPDIR" => home, "RAILGAUGE_LOCK" => "#{home}/lock"}
    end

    def prepare_home
      write("bench/fill.rb", "def fill = Array.new(20_000) { |index| index.to_s }\nrun_benchmark { fill }")
      File.chmod(0o755, scratch)
      FileUtils.chown_R(*InstalledGem::USER.values_at(:uid, :gid), "#{scratch}/home")
    end

    def demo_words = [*Manual.step("railgauge demo").arguments, "--exactly", "2"]

    def measure_forum(words, out, **options)
      done = railgauge(*words, "--format", "json", "--out", out, **options)
      assert_equal [true, 2, "off"], [done.json["complete"], done.comparison["rounds"], done.setups.first["jit"]]
      assert_predicate done.comparison["ratio"], :positive?
      refute_equal 0, File.stat("#{scratch}/#{out}/plan.json").uid
      assert_includes File.read("#{scratch}/#{out}/report.html", encoding: "UTF-8"), "vega"
      assert_nothing_refused(out)
    end

    def profile(out, **options)
      words = %w[profile bench/fill.rb --iterations 40 --warmup 1 --no-headroom --format json]
      methods = railgauge(*words, "--out", out, **options).json["methods"]
      assert_in_delta 20_000, methods.find { |method| method["name"] == "Object#fill" }.dig("total", "objects"), 2000
      assert_path_exists "#{scratch}/#{out}/profile.html"
    end
  end
end
