# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TurnOrderTest < Test
    def test_each_variant_takes_each_place_equally_often_for_each_action
      (2..5).each do |count|
        order = Measuring::Turns::TurnOrder.new(count, Random.new(count))
        turns = Array.new(count * 6) { %w[read write].to_h { |action| [action, order.next_for(action)] } }
        %w[read write].each do |action|
          turns.map { |turn| turn[action] }.transpose.each { |place| assert_equal [6] * count, place.tally.values }
        end
      end
    end
  end
end
