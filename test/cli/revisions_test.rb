# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RevisionsTest < Test
    include CommandCase
    include NativeGem
    include Repository
    include SmallRails

    # One query more where the index is missing.
    ACTION = 'sql.select_value("SELECT 1") if sql.indexes(:items).empty?; sql.select_value("SELECT count(*) FROM items")'

    def test_each_ref_gets_its_own_schema_and_the_checkout_is_untouched
      rails(ACTION, config: "config.force_ssl = true; config.hosts = ['.shop.test']")
      migration(1, "create_table(:items) { |table| table.string :name }")
      git("init", "-qb", "main")
      commit
      git("checkout", "-qb", "topic")
      migration(2, "add_index(:items, :name)")
      commit
      controller("raise 'uncommitted'")
      before = contents("#{scratch}/shop")

      # The data starts behind the variant in one run, and ahead of the baseline in the other.
      {%w[main HEAD] => [2, 1], %w[HEAD main] => [1, 2]}.each do |refs, queries|
        shop_experiment("setup: rake db:migrate", variants: "{a: {ref: #{refs[0]}}, b: {ref: #{refs[1]}}}")
        done = railgauge("run", "--format", "json")
        assert_equal queries, done.comparison("queries").values_at("baseline_value", "variant_value")
        assert_equal refs.map { |ref| git("rev-parse", ref).chomp }, done.setups.map { |setup| setup["revision"] }
        assert_includes done.caveats, "uncommitted_changes"
      end
      assert_equal before, contents("#{scratch}/shop")
    end

    def test_each_variant_runs_its_own_build_of_a_path_gem_beside_the_app
      write("repo/app/Gemfile", "gem 'spin', path: '../gems/spin'\n")
      write("repo/app/bench.rb", "require 'spin/spin'\nrun_benchmark { spin }")
      native_gem("repo/gems/spin", count: 100)
      commit_all("repo")
      native_gem("repo/gems/spin", count: 1000)
      before = contents("#{scratch}/repo")

      done = compare("repo/app/bench.rb", "ref=HEAD", "ref=.", *%w[--exactly 2 --iterations 100 --warmup 10])
      assert_in_delta 10, done.comparison("allocations")["ratio"], 0.1
      assert_equal before, contents("#{scratch}/repo")
    end

    def test_a_ref_that_cannot_be_had_is_bad_input
      folder = app(folder: "shop")
      assert_match(/not in a git repository/, compare(folder, "ref=main", status: 2).err)
      git("init", "-qb", "main")
      commit
      assert_match(/argument 3: .*ref mian.*no such revision/, compare(folder, "ref=main", "ref=mian", status: 2).err)
    end

    def test_another_gemfile_is_used_and_its_gems_are_named
      folder = app("raise Rack.release unless Rack.release.start_with?(ENV['RACK']); #{OK}")
      {"Gemfile" => "~> 2.2", "Gemfile.next" => "~> 3.1"}.each { |name, version| write("app/#{name}", "source 'https://rubygems.org'\ngem 'rack', '#{version}'\n") }
      done = compare(folder, "env.RACK=2", "env.RACK=3,gemfile=app/Gemfile.next", *QUICK)
      assert_match(/rack 2\.\S+ to 3\./, done.json["caveats"].find { |caveat| caveat["code"] == "bundles_differ" }["message"])
      assert_equal %w[Gemfile Gemfile.next config.ru], Dir.children(folder).sort
    end
  end
end
