# frozen_string_literal: true

require "test_helper"

module Railgauge
  class HolderSearchTest < Test
    # Its holders' sizes are functions of the actions so far.
    class Program
      attr_reader :played

      def initialize(sizes)
        @sizes = sizes
        @played = @asked_at = 0
      end

      def probe = self

      def jobs = nil

      def play(count) = @played += count

      def holders
        gains = @sizes.map { |path, size| Holder.new(path:, bytes: (size[@played] - size[@asked_at]).to_f, objects: 0.0) }
        @asked_at = @played
        gains
      end
    end

    LEAK = ->(actions) { actions * 100 }

    def test_a_leak_is_listed_and_a_cache_that_fills_later_is_not
      cache = ->(actions) { [actions, 2000].min * 5000 }
      lump = ->(actions) { (actions > 20_000) ? 10**7 : 0 }
      holders, = search({"LEAK" => LEAK, "CACHE" => cache, "LUMP" => lump})
      assert_equal [["LEAK", 100.0]], holders.map { |holder| [holder.path, holder.bytes] }
    end

    def test_it_ends_soon_if_nothing_grows_or_a_leak_is_large
      assert_equal [[], 300], search({"FULL" => proc { 10**6 }})
      assert_equal 300, search({"HUGE" => ->(actions) { actions * 10**6 }}).last
    end

    private

    def search(sizes)
      program = Program.new(sizes)
      holders = Measuring::Modes::HolderSearch.new(program) { |count| program.play(count) }.call(100, lengthening_seconds: 60.0)
      [holders, program.played]
    end
  end
end
