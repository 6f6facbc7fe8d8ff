# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ValueTest < Test
    class Point < Value
      defaults y: 0

      attr_reader :x
      attr_reader :y
    end

    class Size < Value
      attr_reader :x
      attr_reader :y
    end

    def test_fields_keep_the_order_of_their_readers
      assert_equal %i[x y], Point.fields
      assert_equal [[:x, 1], [:y, 2]], Point.new(y: 2, x: 1).to_h.to_a
    end

    def test_a_default_fills_only_a_field_that_is_not_given
      assert_equal 0, Point.new(x: 1).y
      assert_nil Point.new(x: 1, y: nil).y
      assert_equal 0, Point.default_of(:y)
    end

    def test_one_class_does_not_get_the_defaults_of_another
      assert_raises(ArgumentError) { Size.new(x: 1) }
    end

    def test_a_missing_or_unknown_field_is_named
      assert_match(/unknown x\z/, assert_raises(ArgumentError) { Point.new }.message)
      assert_match(/unknown z\z/, assert_raises(ArgumentError) { Point.new(x: 1, z: 2) }.message)
      assert_match(/unknown z, x\z/, assert_raises(ArgumentError) { Point.new(z: 2) }.message)
    end

    def test_it_is_frozen_and_changes_only_by_copy
      point = Point.new(x: 1)
      assert_predicate point, :frozen?
      assert_equal Point.new(x: 1, y: 5), point.with(y: 5)
      assert_equal 0, point.y
      assert_raises(ArgumentError) { point.with(z: 5) }
    end

    def test_values_of_one_class_with_equal_fields_are_one_key
      assert_equal :found, {Point.new(x: 1) => :found}[Point.new(x: 1, y: 0)]
      refute_equal Point.new(x: 1), Point.new(x: 2)
      refute_equal Point.new(x: 1, y: 2), Size.new(x: 1, y: 2)
    end
  end
end
