# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Files that look like scripts to measure are named before anything is installed.
  class OtherBenchmarksTest < Test
    def test_each_kind_is_named_with_the_way_to_measure_it
      {
        ["loop.yml", "prelude: a = 1\nbenchmark:\n  add: a + 1\n"] => /benchmark-driver.*`command:`/m,
        ["shop.yaml", "workloads: {}\n"] => /no script.*railgauge run FILE/m,
        ["old.rb", "require 'benchmark'\nBenchmark.bmbm { |x| x.report { 1 } }\n"] => /Benchmark\.bmbm.*`command:`/m
      }.each do |(name, text), expected|
        error = assert_raises(InputError) { Config::CommandLine.experiment(write(name, text), ["default"]) }
        assert_match expected, error.explanation
      end
    end

    def test_a_script_that_also_has_something_to_measure_is_taken
      file = write("both.rb", "Benchmark.bm { }\nrun_benchmark { }\n")
      assert_equal "script", Config::CommandLine.experiment(file, ["default"]).workloads.first.kind
    end
  end
end
