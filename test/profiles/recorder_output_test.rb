# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RecorderOutputTest < Test
    STACKS = {"frames" => [["Shop#total", "/app/shop.rb", 3], [:"(new Proc)", nil, nil]], "nodes" => [0, 0, 4, 1, 1, 0]}
      .freeze
    TOTALS = {
      "totals" => [10, 400, 1000, 50, 0.5], "unseen_bytes" => 7, "counted_objects" => 11,
      "mallocs" => true, "full" => false
    }.freeze

    def test_a_samplers_rows_get_names
      output = output_of(STACKS.merge("costs" => [[2, 0.3, 0.1]], "seconds" => 0.4, "gc_seconds" => 0.05))

      assert_predicate output, :started?
      assert_equal ["Shop#total", "(new Proc)"], output.frames.map(&:label)
      assert_equal({parent: 0, frame: 0, line: 4}, output.nodes.first.to_h)
      assert_equal [{node: 2, costs: {wall_s: 0.3, idle_s: 0.1}}], output.samples.map(&:to_h)
      assert_nil output.allocations
    end

    def test_the_allocation_profiler_also_gives_exact_totals
      output = output_of(STACKS.merge(TOTALS, "costs" => [[1, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]]))

      assert_equal [10, 1400], [output.allocations.objects, output.allocations.bytes]
      assert_equal [3.0, 7.0], output.samples.first.costs.values_at(:malloc_bytes, :retained_bytes)
    end

    def test_a_process_that_did_no_action_has_not_started
      output = output_of("pid" => 12)

      refute_predicate output, :started?
      refute output.ractor
      assert_empty output.samples
    end

    def test_the_notes_of_several_processes_add_up
      query = ["repeated_query", "SELECT ?", "/app/shop.rb"]
      rows = [[*query, 4, 6, 1, 0.25, 0], [*query, 9, 1, 1, 0.5, 0], [*query, 4, 12, 2, 0.5, 0]]
      notes = Profiles::Recorded::Note.combine(output_of("notes" => rows).notes)

      totals = notes.map { |note| [note.line, note.times, note.actions, note.seconds] }
      assert_equal [[4, 18, 3, 0.75], [9, 1, 1, 0.5]], totals
    end

    private

    def output_of(answer) = Profiles::RecorderOutput.from_probe(answer)
  end
end
