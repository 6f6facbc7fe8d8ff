# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TreeBuilderTest < Test
    OUTSIDE = Profiles::TreeBuilder::OUTSIDE
    # A server calls the probe, which runs the action, which calls the program. These are nodes 1 to 4.
    STACKS = {
      "frames" => [
        ["Server#run", "/gems/server-1.0/server.rb", 1], ["Probe#call", "/probe/app.rb", 1],
        ["Session.railgauge_action", "/probe/session.rb", 1], ["Shop#total", "/app/shop.rb", 3]
      ],
      "nodes" => [0, 0, 2, 1, 1, 2, 2, 2, 2, 3, 3, 4]
    }.freeze

    def test_stackprofs_time_is_cut_at_the_action_and_scaled_to_its_seconds_without_the_gc
      tree = builder("costs" => [[1, 9.0, 0.0], [4, 2.0, 1.0]], "seconds" => 5.0, "gc_seconds" => 1.0).time_tree

      assert_equal({"Shop#total" => {wall_s: 4.0, idle_s: 2.0}}, top_level(tree))
    end

    def test_clocked_time_is_not_scaled_and_the_servers_counts_but_not_the_probes
      costs = [[1, 0.5, 0.0], [2, 9.0, 0.0], [4, 2.0, 1.0]]
      tree = builder("costs" => costs, "clocked" => true, "seconds" => 7.0, "gc_seconds" => 1.0).time_tree

      expected = {"Shop#total" => {wall_s: 2.0, idle_s: 1.0}, OUTSIDE => {wall_s: 0.5, idle_s: 0.0}}
      assert_equal expected, top_level(tree)
    end

    def test_a_stack_of_an_actions_thread_that_lacks_the_action_is_a_fibers
      frames = [*STACKS["frames"], ["(in action)", nil, nil]]
      nodes = [0, 4, 0, 1, 2, 2, 2, 3, 4, 1, 3, 4]
      costs = [[3, 1.0, 0.0], [4, 9.0, 0.0]]
      tree = builder("frames" => frames, "nodes" => nodes, "costs" => costs, "clocked" => true).time_tree

      seconds = top_level(tree).transform_values { |each| each[:wall_s] }
      assert_equal({"Shop#total" => 1.0, "(fibers)" => 9.0}, seconds)
    end

    def test_a_tilt_template_has_its_files_name
      label = "block in Tilt::CompiledTemplates#__tilt_1960"

      assert_equal "views/page.erb", Profiles::Routine.name_for(label, "views/page.erb")
    end

    def test_allocations_are_scaled_to_the_exact_totals_and_the_servers_are_kept_apart
      tree = builder(
        "costs" => [[1, 1.0, 40.0, 0.0, 0.0, 0.0, 0.0, 0.0], [4, 3.0, 120.0, 50.0, 0.0, 0.0, 0.0, 0.0]],
        "totals" => [8, 320, 1000, 0, 0.0], "unseen_bytes" => 0, "counted_objects" => 8,
        "mallocs" => true, "full" => false
      ).memory_tree

      assert_equal({objects: 6.0, bytes: 1240.0}, top_level(tree)["Shop#total"])
      assert_equal({objects: 2.0, bytes: 80.0}, top_level(tree)[OUTSIDE])
    end

    def test_calls_of_a_method_and_its_blocks_add_up_and_the_probes_are_left_out
      calls = [
        ["Shop#total", "/app/shop.rb", 3, 2], ["block in Shop#total", "/app/shop.rb", 4, 5],
        ["Probe#call", "/probe/app.rb", 1, 2]
      ]

      assert_equal({"Shop#total" => 7.0}, builder("calls" => calls).call_counts)
    end

    private

    def builder(answer)
      output = Profiles::RecorderOutput.from_probe(STACKS.merge(answer))
      Profiles::TreeBuilder.new(output, root: "/app", probe: "/probe", boot: false)
    end

    def top_level(tree) = tree.children.values.to_h { |node| [node.name, node.total] }
  end
end
