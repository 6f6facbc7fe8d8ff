# frozen_string_literal: true

require "open3"
require "test_helper"

module Railgauge
  class LibraryTest < Test
    MINITEST = <<~RUBY
      require "minitest/autorun"
      require "railgauge/minitest"
      def build = Array.new(Integer(ENV["COUNT"])) { "x" * 3000 }
      class ShopTest < Minitest::Test
        def test_recorded = assert_budget { build }
        def test_given = assert_budget(objects: 500) { build }
      end
    RUBY

    def test_measure_needs_none_of_the_commands_gems
      out = program(<<~RUBY)
        require "railgauge"
        found = Railgauge.measure("grow", runs: 3) { "x" * 5_000_000 }
        puts found.bytes / 100_000, $LOADED_FEATURES.grep(/thor|llhttp|progressbar|vega|display_width/).size
      RUBY

      timing = /[\d.]+ .s ± [\d.,]+ .s over 3 runs/
      assert_match(/\Agrow: #{timing} · 4.77 MB · \d objects · [\d.]+ GC runs · .* of GC\n50\n0\n\z/, out)
    end

    def test_measure_and_a_broken_budget_activate_only_the_standard_library
      out = program(<<~RUBY)
        require "railgauge"
        Railgauge.measure(runs: 1, out: nil) { Object.new }
        puts Railgauge::Library::BudgetCheck.new("店", label: nil, limits: {objects: 0}).failure { Object.new }
        p Gem.loaded_specs.keys - Gem::Specification.default_stubs.map(&:name)
      RUBY

      assert_match(/is over its budget.*\n\[\]\n\z/m, out.b)
    end

    def test_profile_names_the_method_and_can_be_repeated_also_after_an_exception
      out = program(<<~RUBY)
        require "railgauge"
        def make = 50_000.times { Object.new }
        calls = 0
        begin; Railgauge.profile(runs: 2) { raise "stop" if (calls += 1) == 5; make }; rescue RuntimeError; end
        Railgauge.profile(runs: 2, out: nil) { make; make }
        Railgauge.profile(runs: 4, folder: "files") { make }
      RUBY
      assert_match(/Object#make +50,0\d\d +100.0%/, out)
      assert File.exist?("#{scratch}/files/callgrind.out")
    end

    def test_a_budget_is_recorded_kept_and_then_broken_with_its_culprit_named
      assert_match(/ShopTest#test_recorded has no budget/, program(MINITEST, count: 100, success: false))
      program(MINITEST, count: 100, env: {"RAILGAUGE_UPDATE" => "1"})
      program(MINITEST, count: 101)
      out = program(MINITEST, count: 300, success: false)

      culprit = /These allocate most:\n +Object#build \(program.rb:3\)/
      assert_equal 2, out.scan(/over its budget:.*?objects, and the most is.*?#{culprit}/m).size
    end

    def test_rspec_has_a_matcher_and_a_limit_that_cannot_be_checked_fails
      out = program(<<~RUBY, success: false)
        require "rspec/autorun"
        require "railgauge/rspec"
        RSpec.describe "Shop" do
          it("is lean") { expect { Object.new }.to keep_budget(objects: 5) }
          it("is not") { expect { 50.times { Object.new } }.to keep_budget(objects: 5) }
          it("has no database") { expect { Object.new }.to keep_budget(queries: 1) }
        end
      RUBY
      assert_match(/Shop is not is over its budget.*queries cannot be counted here.*3 examples, 2 failures/m, out)
    end

    private

    # Gives all that it printed.
    def program(code, count: 0, env: {}, success: true)
      command = [RbConfig.ruby, "-I", File.join(ROOT, "lib"), write("program.rb", code)]
      env = {"COUNT" => count.to_s, "RUBYOPT" => nil, "MT_NO_PLUGINS" => "1", "GEM_PATH" => gem_path}.merge(env)
      out, status = Open3.capture2e(env, *command, chdir: scratch)
      assert_equal success, status.success?, out
      out
    end

    def gem_path
      bundled_gem = Gem.loaded_specs.values.find { |spec| spec.name.match?(/\A(minitest|rspec|diff-lcs|vega)/) }
      [bundled_gem.base_dir, *Gem.default_path].join(":")
    end
  end
end
