# frozen_string_literal: true

require "test_helper"

module Railgauge
  class NativeBuildsTest < Test
    include CommandCase
    include NativeGem
    include OtherRubies
    include Repository

    def test_each_variant_is_built_for_the_ruby_that_it_or_its_revision_names
      FileUtils.mkdir_p("#{scratch}/rbenv")
      File.symlink(File.dirname(ruby("3.4"), 3), "#{scratch}/rbenv/versions")
      write("gem/bench/run.rb", "require_relative '../lib/spin/spin'\nrun_benchmark { spin }")
      {"3.3" => 100, "3.4" => 1000}.each do |version, count|
        native_gem("gem", count:)
        write("gem/.ruby-version", version)
        commit_all("gem")
      end
      before = contents("#{scratch}/gem")

      specs = ["ref=HEAD~1", "ref=HEAD", "ruby=#{ruby("2.6")}"]
      sizes = %w[--exactly 2 --iterations 100 --warmup 10]
      done = compare("gem/bench/run.rb", *specs, *sizes, env: {"RBENV_ROOT" => "#{scratch}/rbenv"})
      assert_equal %w[3.3 3.4 2.6], done.setups.map { |setup| setup["ruby_version"][0, 3] }
      assert_in_delta 10, done.comparison("allocations", variant: "ref=HEAD")["ratio"], 0.1
      assert_equal before, contents("#{scratch}/gem")
    end
  end
end
