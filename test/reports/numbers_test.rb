# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ReportNumbersTest < Test
    Numbers = Reports::Numbers

    def test_quantities_take_a_fitting_unit
      assert_equal "45.6 µs", Numbers.quantity(0.000_045_6, "s")
      assert_equal "1.00 ms", Numbers.quantity(0.000_999_9, "s")
      assert_equal "12.3 s", Numbers.quantity(12.34, "s")
      assert_equal "0 µs", Numbers.quantity(0.0, "s")
      assert_equal "1,234,568", Numbers.quantity(1_234_567.8, "count")
      assert_equal "0.500", Numbers.quantity(0.5, "count")
      assert_equal "118 MB", Numbers.quantity(118 * Runs::MB, "B")
      assert_equal "2.79 GB", Numbers.quantity(3e9, "B")
    end

    def test_a_duration_has_at_most_two_units
      assert_equal "48 s", Numbers.duration(48.2)
      assert_equal "4 min 5 s", Numbers.duration(245.0)
      assert_equal "2 h 1 min", Numbers.duration(7290.0)
    end

    def test_a_setting_in_percent_has_no_more_digits_than_it_needs
      assert_equal %w[0% 2% 100% 98.75%], [0.0, 0.02, 1.0, 0.9875].map { |fraction| Numbers.percent(fraction) }
    end
  end
end
