# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ProfilesTest < Test
    def test_a_routine_has_one_name_in_every_revision_and_ruby
      {
        "Shop#total" => [["block (2 levels) in Shop#total", "app/shop.rb"], ["Shop#total", "lib/moved.rb"]], "Shop.open" => [["<Class::Shop>#open", "a.rb"], ["#<Class:Shop>#open", "a.rb"]],
        "app/views/a/_b.html.erb" => [["#<Class:0x00007f12>#_app_views_a__b_html_erb___123_456", "app/views/a/_b.html.erb"], ["block in _app_views_a__b_html_erb__9_8", "app/views/a/_b.html.erb"]],
        "rack/lib/rack.rb" => [["<main>", "/x/gems/rack-2.2.1/lib/rack.rb"], ["<top (required)>", "/y/3.4.0/gems/rack-3.0.0/lib/rack.rb"]]
      }.each { |name, frames| assert_equal [name], frames.map { |frame| Profiles::Routine.name_for(*frame) }.uniq }
    end

    def test_own_costs_add_up_to_the_total_and_recursion_counts_once
      random = Random.new(3)
      routines = Array.new(6) { |index| Profiles::Routine.new("A#m#{index}", file: ("a.rb" if index < 4), own: index < 2) }
      50.times do
        stacks = Array.new(20) { [Array.new(random.rand(1..8)) { routines.sample(random:) }, random.rand(1..9)] }
        entries = profile(stacks).ledger.entries
        assert_equal stacks.sum(&:last), entries.values.sum { |entry| entry.self.fetch(:wall_s, 0) }
        routines.each { |routine| assert_equal stacks.select { |path, _| path.include?(routine) }.sum(&:last), entries[routine.name].total.fetch(:wall_s, 0) }
      end
    end

    def test_an_explanation_ranks_sure_changes_and_leaves_noise_out
      random = Random.new(4)
      slow, library, noisy, steady = %w[slow library noisy steady].map { |name| Profiles::Routine.new("A##{name}", file: "a.rb", own: name != "library") }
      side = ->(extra) { profile([[[steady], 10 + extra / 10 + random.rand(0.01)], [[steady, slow, library], 1 + extra + random.rand(0.1)], [[noisy], random.rand(1.0..9.0)]]) }
      changes = Profiles::Explanation.new(Array.new(5) { [side.call(0.0), side.call(3.0)] }).changes
      assert_equal %w[A#library A#slow A#steady], changes.map { |entry| entry.routine.name }
      assert_in_delta 3, changes[1].app[:wall_s], 0.1
      assert_empty Profiles::Explanation.new(Array.new(5) { [side.call(0.0), side.call(0.0)] }).changes
    end

    def test_names_stay_text_in_every_file
      nasty = profile([[[Profiles::Routine.new("A#a;b\n</script><img src=x>\e", file: "a\n.rb", own: true)], 1.0]])
      files = Profiles::StackFiles.new(nasty).to_h
      assert_equal ["A#a:b </script><img src=x>\\e 1000000000\n"], files["wall.folded"].lines
      assert_equal [[0]], JSON.parse(files["speedscope.json"]).dig("profiles", 0, "samples")
      refute_includes Profiles::Page.profile(nasty).to_s, "<img src=x"
      refute_match(/^(<|\.rb)|\e/, Profiles::Callgrind.new(nasty).to_s + Profiles::Terminal.profile(nasty))
    end

    private

    def profile(stacks)
      tree = Profiles::Node.new(Profiles::Routine.new("(all)"))
      stacks.each { |path, seconds| path.reduce(tree) { |node, routine| node.child(routine, 1) }.spend(1, {wall_s: seconds}) }
      Profiles::Profile.new(workload: Workload.new(name: "app", root: "/app"), variant: "one", unit: "action", count: 1, tree:, ledger: Profiles::Ledger.new(tree), costs: %i[wall_s])
    end
  end
end
