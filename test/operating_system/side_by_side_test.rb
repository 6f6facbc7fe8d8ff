# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SideBySideTest < Test
    def test_as_many_are_under_way_as_there_are_cores
      under_way = []
      counts = []
      on_cores(2) do
        System::SideBySide.each(%i[a b c d e]) do |item|
          under_way << item
          Thread.pass until under_way.size.even? || item == :e
          counts << under_way.size
        end
      end
      assert_equal [2, 2, 4, 4, 5], counts
    end

    def test_an_error_is_raised_whichever_item_it_comes_from
      %i[a b].each do |failing|
        error = assert_raises(ArgumentError) do
          on_cores(2) { System::SideBySide.each(%i[a b]) { |item| raise ArgumentError, item.to_s if item == failing } }
        end
        assert_equal failing.to_s, error.message
      end
    end

    def test_an_error_ends_the_others
      started = Queue.new
      assert_raises(ArgumentError) do
        on_cores(2) do
          System::SideBySide.each(%i[failing endless]) do |item|
            next (started << Thread.current) && sleep if item == :endless

            Thread.pass while started.empty?
            raise ArgumentError
          end
        end
      end
      assert started.pop.join(10)
    end

    private

    def on_cores(count, &block) = System::Host.stub(:core_count, count, &block)
  end
end
