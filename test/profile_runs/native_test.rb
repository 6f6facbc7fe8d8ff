# frozen_string_literal: true

require "test_helper"

module Railgauge
  class NativeTest < Test
    include NativeCase

    KNOWN = File.read(File.join(FIXTURES, "profiles/known.rb"))
    # For each of the fixture's 400 rounds.
    KNOWN_OBJECTS = {"objects" => 3000, "fewer_objects" => 1000}.freeze
    KNOWN_BYTES = {"objects" => 120_000, "large_strings" => 500_000, "small_strings" => 608_000, "grow" => 2**20}.freeze

    def test_bytes_and_objects_are_within_5_percent_for_each_method
      answer, methods = native("#{KNOWN}profiled { known }")

      assert_equal answer["counted_objects"], answer["totals"].first
      KNOWN_OBJECTS.each do |name, count|
        assert_in_epsilon 400 * count, methods["Object##{name}"].self_costs[:objects], 0.05, name
      end
      KNOWN_BYTES.each do |name, bytes|
        assert_in_epsilon 400 * bytes, methods["Object##{name}"].self_costs[:bytes], 0.05, name
      end
    end

    def test_exact_takes_every_allocation
      _, methods = native(<<~RUBY, exact: true)
        def few = 7.times { Object.new }
        profiled { 100.times { few } }
      RUBY

      # Ruby makes some objects of its own at a first call.
      assert_includes 700..706, total(methods, "few", :objects)
    end

    def test_gc_is_charged_to_what_built_up_the_pressure_not_to_what_crossed_the_limit
      # Only `trip` ever runs with the GC on, and it has 4% of the bytes.
      _, methods = native(<<~RUBY, env: {"RUBY_GC_MALLOC_LIMIT" => "8000000", "RUBY_GC_MALLOC_LIMIT_MAX" => "8000000"})
        def build = 96.times { "x" * 100_000 }
        def trip = 4.times { "x" * 100_000 }
        profiled { 60.times { GC.disable; build; GC.enable; trip } }
      RUBY

      build, trip = %w[build trip].map { |name| methods["Object##{name}"].total[:gc_s] }
      assert_operator build, :>, 0
      assert_operator trip / (build + trip), :<, 0.1
    end

    def test_when_slots_run_out_objects_pay_and_a_gc_that_is_asked_for_is_the_askers
      _, methods = native(<<~RUBY)
        def many = 20_000.times { Object.new }
        def big = 'x' * 800_000
        def ask = GC.start
        profiled { 50.times { many; big }; ask }
      RUBY

      assert_operator total(methods, "many", :gc_s), :>, 5 * total(methods, "big", :gc_s)
      assert_operator total(methods, "ask", :gc_s), :>, 0
    end

    def test_a_native_librarys_bytes_are_told_apart
      _, methods = native(<<~RUBY)
        def own = 'x' * 1_000_000
        def library = OpenSSL::BN.new(2) << 8_000_000
        require 'openssl'
        profiled { own; library }
      RUBY

      assert_operator total(methods, "own", :native_bytes), :<=, 1_000_000
      assert_operator total(methods, "library", :native_bytes), :>, 1_000_000
    end

    def test_what_survives_is_charged_to_its_stack_also_after_compaction
      _, methods = native(<<~RUBY, retained: true)
        def leak = ($kept ||= []) << 'x' * 5000
        def waste = 20.times { 'x' * 5000 }
        profiled { 1000.times { leak; waste }; GC.compact; 1000.times { waste } }
      RUBY

      assert_in_epsilon 5_050_000, total(methods, "leak", :retained_bytes), 0.02
      assert_operator total(methods, "waste", :retained_objects), :<, 20
    end

    def test_a_ractor_stops_the_sampling
      answer, = native("profiled { Ractor.new { 100_000.times { Object.new } }.take }")

      assert answer["ractor"]
    end

    def test_more_stacks_than_there_is_room_for_lose_no_total
      # The two calls are on different lines, so every level doubles the stacks.
      answer, = native(<<~RUBY, retained: true)
        def fan(n) = n.zero? ? Object.new : (fan(n - 1)
        fan(n - 1))
        profiled { fan(18) }
      RUBY

      assert_equal true, answer["full"]
      assert_equal answer["counted_objects"], answer["costs"].sum { |_node, objects| objects }
    end

    private

    def total(methods, name, cost) = methods["Object##{name}"].amount(:total, cost)
  end
end
