# frozen_string_literal: true

require "test_helper"

module Railgauge
  class NativeTest < Test
    include NativeCase

    KNOWN = File.read(File.join(FIXTURES, "profiles/known.rb"))

    def test_bytes_and_objects_are_within_5_percent_for_each_method
      raw, methods = native("#{KNOWN}profiled { known }")
      assert_equal raw["counted_objects"], raw["totals"].first
      {"objects" => 3000, "fewer_objects" => 1000}.each { |name, count| assert_in_epsilon 400 * count, methods["Object##{name}"].self[:objects], 0.05, name }
      {"objects" => 120_000, "large_strings" => 500_000, "small_strings" => 608_000, "grow" => 2**20}.each do |name, bytes|
        assert_in_epsilon 400 * bytes, methods["Object##{name}"].self[:bytes], 0.05, name
      end
    end

    def test_exact_takes_every_allocation
      _, methods = native("def few = 7.times { Object.new }\nprofiled { 100.times { few } }", exact: true)
      # Ruby makes some objects of its own at a first call.
      assert_includes 700..706, methods["Object#few"].total[:objects]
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
      _, methods = native("def many = 20_000.times { Object.new }\ndef big = 'x' * 800_000\ndef ask = GC.start\nprofiled { 50.times { many; big }; ask }")
      many, big, ask = %w[many big ask].map { |name| methods["Object##{name}"].total.fetch(:gc_s, 0) }
      assert_operator many, :>, 5 * big
      assert_operator ask, :>, 0
    end

    def test_a_native_librarys_bytes_are_told_apart
      _, methods = native("def own = 'x' * 1_000_000\ndef library = OpenSSL::BN.new(2) << 8_000_000\nrequire 'openssl'\nprofiled { own; library }")
      assert_equal [false, true], %w[own library].map { |name| methods["Object##{name}"].total.fetch(:native_bytes, 0) > 1_000_000 }
    end

    def test_what_survives_is_charged_to_its_stack_also_after_compaction
      _, methods = native("def leak = ($kept ||= []) << 'x' * 5000\ndef waste = 20.times { 'x' * 5000 }\nprofiled { 1000.times { leak; waste }; GC.compact; 1000.times { waste } }", retained: true)
      assert_in_epsilon 5_050_000, methods["Object#leak"].total[:retained_bytes], 0.02
      assert_operator methods["Object#waste"].total.fetch(:retained_objects, 0), :<, 20
    end

    def test_a_ractor_stops_the_sampling
      assert native("profiled { Ractor.new { 100_000.times { Object.new } }.take }").first["ractor"]
    end

    def test_more_stacks_than_there_is_room_for_lose_no_total
      raw, = native("def fan(n) = n.zero? ? Object.new : (fan(n - 1)\nfan(n - 1))\nprofiled { fan(18) }", retained: true)
      assert_equal [true, raw["counted_objects"]], [raw["full"], raw["costs"].sum { |row| row[1] }]
    end
  end
end
