# frozen_string_literal: true

require "test_helper"

module Railgauge
  class EmptyTablesTest < Test
    def test_pages_with_next_to_no_rows_open_the_report_with_it
      caveat, = caveats(["home"], "stories" => 0, "tags" => 1, "users" => 5)
      assert_equal "the pages had next to no rows to show", caveat.clause
      assert_includes caveat.message, "(stories)"
    end

    def test_among_full_tables_only_the_subject_of_an_action_is_named
      ["orders_index", "/orders?page=2"].each do |action|
        caveat, = caveats([action], "stories" => 5, "orders" => 0, "hidden_stories" => 0)
        assert_includes caveat.message, "(orders)"
        assert_nil caveat.clause
      end
    end

    def test_other_empty_tables_are_usual
      assert_empty caveats(["borders_index"], "stories" => 5, "orders" => 0)
      assert_empty caveats(["home"], "stories" => 2, "sessions" => 0)
      assert_empty caveats(["home"], {})
    end

    private

    def caveats(actions, sizes) = Measuring::App::EmptyTables.new("shop", actions:, sizes:).caveats
  end
end
