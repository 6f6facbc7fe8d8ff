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
      out, = program(<<~RUBY)
        require "railgauge"
        found = Railgauge.measure("grow", runs: 3) { "x" * 5_000_000 }
        puts found.bytes / 100_000, $LOADED_FEATURES.grep(/thor|llhttp|progressbar|vega/).size
      RUBY
      assert_match(/\Agrow: [\d.]+ .s ± [\d.,]+ .s over 3 runs · 4.77 MB · \d objects · [\d.]+ GC runs · .* of GC\n50\n0\n\z/, out)
    end

    def test_profile_names_the_method_and_can_be_repeated_also_after_an_exception
      out, = program(<<~RUBY)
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
      assert_match(/ShopTest#test_recorded has no budget/, program(MINITEST, count: 100, success: false).first)
      program(MINITEST, count: 100, env: {"RAILGAUGE_UPDATE" => "1"})
      program(MINITEST, count: 101)
      out, = program(MINITEST, count: 300, success: false)
      assert_equal 2, out.scan(/over its budget:.*?objects, and the most is.*?These allocate most:\n +Object#build \(program.rb:3\)/m).size
    end

    def test_a_real_file_of_format_1_opens_whole_and_a_damaged_one_is_named
      assert_equal %i[objects bytes], Library::BudgetFile.new(File.join(FIXTURES, "budgets/format-1.json"))["ShopTest#test_recorded"].keys
      saved = "\uFEFF#{File.read(File.join(FIXTURES, "budgets/format-1.json")).gsub("\n", "\r\n")}"
      refute_nil Library::BudgetFile.new(write("saved.json", saved))["ShopTest#test_recorded"]
      {"<<<<<<< HEAD" => /damaged/, '{"format":1,"budgets":{"a":{"objects":"9"}}}' => /damaged/, '{"format":2}' => /format 2/}.each do |text, message|
        assert_match message, assert_raises(InputError) { Library::BudgetFile.new(write("bad.json", text))["a"] }.message
      end
    end

    def test_rspec_has_a_matcher_and_a_limit_that_cannot_be_checked_fails
      out, = program(<<~RUBY, success: false)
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

    def program(code, count: 0, env: {}, success: true)
      paths = Gem.loaded_specs.values.select { |spec| spec.name.match?(/\A(minitest|rspec|diff-lcs|vega)/) }
      env = {"COUNT" => count.to_s, "RUBYOPT" => nil, "MT_NO_PLUGINS" => "1", "GEM_PATH" => [paths.first.base_dir, *Gem.default_path].join(":")}.merge(env)
      Open3.capture2e(env, RbConfig.ruby, "-I", File.join(ROOT, "lib"), write("program.rb", code), chdir: scratch).tap { |out, status| assert_equal success, status.success?, out }
    end
  end
end
