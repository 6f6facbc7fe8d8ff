# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RactorsTest < Test
    INDEX = <<~YAML
      fib: {category: micro, ractor: true}
      plain: {category: micro}
      gcbench: {category: gc, default_harness: harness-gc}
      parse: {ractor: true, ractor_only: true, default_harness: harness-ractor}
      own: {ractor: true, ractor_only: true}
    YAML

    def test_each_count_is_a_workload
      assert_equal({"one (0 Ractors)" => 0, "one (1 Ractor)" => 1}, counts("script: fib.rb, ractors: [0, 1]"))
    end

    def test_a_checkouts_categories_choose_the_harness
      assert_equal({"fib" => nil, "plain" => nil}, counts("suite: ."))
      assert_equal({"gcbench" => nil}, counts("suite: ., category: gc"))
      assert_equal [0, 1, 2, 4, 6, 8], counts("suite: ., only: parse").values
      assert_equal [0, 1, 2, 4, 6, 8, nil, 0, 1, 2, 4, 6, 8], counts("suite: ., category: ractor").values
      assert_equal({"fib (2 Ractors)" => 2}, counts("suite: ., only: fib, ractors: 2"))
    end

    def test_counts_that_make_no_sense_are_refused
      {"[1, 1]" => /listed twice/, "-1" => /0 to 256/, "[]" => /empty/, "many" => /many/}.each do |text, message|
        assert_match message, assert_raises(InputError) { counts("script: fib.rb, ractors: #{text}") }.message
      end
      assert_match(/no effect/, assert_raises(InputError) { counts("builtin: forum, ractors: 2") }.message)
    end

    private

    def counts(keys)
      write("benchmarks.yml", INDEX)
      %w[fib plain gcbench parse own].each { |name| write("benchmarks/#{name}.rb", "run_benchmark { 1 }") }
      write("fib.rb", "run_benchmark { 1 }")
      file = write("railgauge.yml", "workloads: {one: {#{keys}}}\nvariants: {plain: {}}\n")
      Config::ExperimentFile.load(file).workloads.to_h { |workload| [workload.name, workload.ractors] }
    end
  end
end
