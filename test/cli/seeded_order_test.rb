# frozen_string_literal: true

require "test_helper"

module Railgauge
  # A stored run resumes fairly only if a seed gives the same order as when the run began. These are the orders of
  # format 1, so never update one.
  class SeededOrderTest < Test
    include CommandCase

    ARGUMENTS = %w[name=a,env.X=1 name=b,env.X=2 name=c,env.X=3 --seed 7 --exactly 2].freeze

    def test_the_order_of_variants_and_actions_for_an_app
      orders = orders_in_rounds(logging_app, "--path", "/1", "--path", "/2", "--actions", "4", "--warmup", "2")
      expected = %w[
        a/28 c/25 b/20 a/18 c/15 b/10 b/20 a/28 c/25 c/25 b/20 a/28 b/10 a/18 c/15 c/15 b/10 a/18 b/20 c/25 a/28
        c/20 b/24 a/28 c/10 a/18 b/14 b/14 c/10 a/18 b/24 a/28 c/20 a/18 b/14 c/10 a/28 c/20 b/24
      ]
      assert_equal expected, orders
    end

    def test_the_order_of_variants_that_run_one_at_a_time
      orders = orders_in_rounds(logging_app, "--path", "/1", "--path", "/2", "--actions", "2", "--warmup", "1",
        "--schedule", "isolated")
      expected = %w[
        c/15 c/15 c/25 a/18 a/18 a/28 b/10 b/10 b/20 a/18 a/18 a/28 c/10 c/10 c/20 b/14 b/14 b/24
      ]
      assert_equal expected, orders
    end

    def test_the_order_of_start_ups
      expected = %w[
        a/13 b/15 c/16 c/15 a/18 b/10 a/18 c/10 b/14
      ]
      assert_equal expected, orders_in_rounds(logging_app, "--path", "/1", "--mode", "startup")
    end

    def test_the_order_of_a_scripts_turns
      script = write("bench.rb", "run_benchmark { #{note("nil")} }")
      expected = %w[
        a8 c5 b0 b0 a8 c5 c5 b0 a8 a8 c5 b0 b0 a8 c5 c5 b0 a8 b0 c5 a8 c0 b4 a8 b4 a8 c0 a8 c0 b4 c0 a8 b4 b4 c0
        a8 a8 b4 c0
      ]
      assert_equal expected, orders_in_rounds(script, "--iterations", "4", "--warmup", "2")
    end

    private

    def log = File.join(notes, "order.log")

    # The size of the padding is drawn from the same stream as the order, so it shows any draw that has moved.
    def note(action)
      words = "[ENV['RAILGAUGE_VARIANT'], #{action}, ENV['RAILGAUGE_PADDING'].size % 10]"
      "File.write(#{log.inspect}, #{words}.join + \"\\n\", mode: 'a')"
    end

    def logging_app = app("#{note("env['PATH_INFO']")}\n#{OK}")

    # The pilot's length depends on the machine, so the rounds are taken away and the run is resumed.
    def orders_in_rounds(program, *arguments)
      compare(program, *ARGUMENTS, *allow_notes, *arguments)
      FileUtils.rm([log, *round_files])
      compare(program, *ARGUMENTS, *allow_notes, *arguments)
      File.readlines(log, chomp: true)
    end
  end
end
