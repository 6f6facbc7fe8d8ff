# frozen_string_literal: true

require "test_helper"

module Railgauge
  class InspectionTest < Test
    OWN = Profiles::Routine.new("Shop#total", file: "shop.rb", own: true)
    LIBRARY = Profiles::Routine.new("Cache#read", file: "/gems/cache.rb")
    COPY = Profiles::Routine.new("Kernel#dup")
    QUERY = Profiles::Recorded::Note.new(
      code: "repeated_query", subject: "SELECT ?", file: "shop.rb", line: 9,
      times: 20, actions: 4, seconds: 30.0, bytes: 0
    )

    def test_a_costly_copy_is_found_at_the_line_that_makes_it
      finding, *others = findings(tree(copier: OWN, copy_seconds: 5.0))

      assert_equal ["heavy_copy", "shop.rb", 4], [finding.code, finding.file, finding.line]
      assert_equal({wall_s: 5.0}, finding.cost)
      assert_empty others
    end

    def test_a_cheap_copy_and_a_librarys_copy_are_no_finding
      assert_empty findings(tree(copier: OWN, copy_seconds: 4.0))
      assert_empty findings(tree(copier: LIBRARY, copy_seconds: 50.0))
    end

    def test_a_query_counts_from_five_times_in_the_actions_that_have_it
      quiet = tree(copier: OWN, copy_seconds: 0.0)

      assert_equal [5.0], findings(quiet, QUERY).map(&:times)
      assert_empty findings(quiet, QUERY.with(times: 19))
    end

    def test_a_query_that_no_sample_met_costs_its_own_time_and_the_costliest_finding_is_first
      found = findings(tree(copier: OWN, copy_seconds: 5.0), QUERY)

      assert_equal %w[heavy_copy repeated_query], found.map(&:code)
      assert_equal({wall_s: 3.0}, found.last.cost)
    end

    private

    # It takes 100 seconds in all.
    def tree(copier:, copy_seconds:)
      root = Profiles::Node.root
      node = root.child(copier, 0)
      node.spend(2, {wall_s: 100 - copy_seconds})
      node.child(COPY, 4).spend(0, {wall_s: copy_seconds})
      root
    end

    def findings(tree, *notes) = Profiles::Inspection.new(tree, Profiles::Ledger.new(tree)).findings(notes, actions: 10)
  end
end
