# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ProfilesTest < Test
    PARTIAL = "app/views/a/_b.html.erb"
    # By the name that they share: frames, each a label and a path.
    SAME_ROUTINES = {
      "Shop#total" => [["block (2 levels) in Shop#total", "app/shop.rb"], ["Shop#total", "lib/moved.rb"]],
      "Shop.open" => [["<Class::Shop>#open", "a.rb"], ["#<Class:Shop>#open", "a.rb"]],
      PARTIAL => [
        ["#<Class:0x00007f12>#_app_views_a__b_html_erb___123_456", PARTIAL],
        ["block in _app_views_a__b_html_erb__9_8", PARTIAL]
      ],
      "rack/lib/rack.rb" => [
        ["<main>", "/x/gems/rack-2.2.1/lib/rack.rb"],
        ["<top (required)>", "/y/3.4.0/gems/rack-3.0.0/lib/rack.rb"]
      ]
    }.freeze

    def test_a_routine_has_one_name_in_every_revision_and_ruby
      SAME_ROUTINES.each do |name, frames|
        assert_equal [name], frames.map { |label, path| Profiles::Routine.name_for(label, path) }.uniq
      end
    end

    def test_own_costs_add_up_to_the_total_and_recursion_counts_once
      random = Random.new(3)
      routines = Array.new(6) { |index| routine("A#m#{index}", file: ("a.rb" if index < 4), own: index < 2) }
      50.times do
        stacks = Array.new(20) { [Array.new(random.rand(1..8)) { routines.sample(random:) }, random.rand(1..9)] }
        entries = profile(stacks).ledger.entries

        assert_equal stacks.sum(&:last), entries.values.sum { |entry| entry.amount(:self, :wall_s) }
        routines.each do |routine|
          seconds = stacks.select { |stack, _| stack.include?(routine) }.sum(&:last)
          assert_equal seconds, entries[routine.name].amount(:total, :wall_s)
        end
      end
    end

    def test_an_explanation_ranks_sure_changes_and_leaves_noise_out
      random = Random.new(4)
      changes = explanation(extra_seconds: 3.0, random:).changes

      assert_equal %w[A#library A#slow A#steady], changes.map(&:name)
      assert_in_delta 3, changes[1].app_costs[:wall_s], 0.1
      assert_empty explanation(extra_seconds: 0.0, random:).changes
    end

    def test_names_stay_text_in_every_file
      nasty = profile([[[routine("A#a;b\n</script><img src=x>\e", file: "a\n.rb")], 1.0]])
      files = Profiles::StackFiles.new(nasty).to_h

      assert_equal ["A#a:b </script><img src=x>\\e 1000000000\n"], files["wall.folded"].lines
      assert_equal [[0]], JSON.parse(files["speedscope.json"]).dig("profiles", 0, "samples")
      refute_includes Profiles::Page.profile(nasty).to_s, "<img src=x"
      refute_match(/^(<|\.rb)|\e/, Profiles::Callgrind.new(nasty).to_s + Profiles::Terminal.profile(nasty))
    end

    def test_wide_names_line_up_in_the_terminal_and_long_ones_keep_their_end
      names = ["Shop#total", "店#合計", "#{"店" * 40}#合計"]
      text = Profiles::Terminal.profile(profile(names.map { |name| [[routine(name)], 1.0] }))
      rows = text.lines(chomp: true).grep(/33\.3%/)

      assert_equal [73] * 3, rows.map { |row| Reports::Text.width(row) }
      assert_match(/^  …店+#合計 /, text)
    end

    def test_an_explanation_says_whose_caveat_it_is
      pair = {"one" => "Few.", "two" => "Many."}.map do |variant, own|
        caveats = ["Both.", own].map { |message| Caveat.new(code: message, message:) }
        profile([[[routine("A#a")], 1.0]]).with(variant:, caveats:)
      end

      assert_equal ["Both.", "one: Few.", "two: Many."], Profiles::Explanation.new([pair] * 5).caveats.map(&:message)
    end

    private

    def routine(name, file: "a.rb", own: true) = Profiles::Routine.new(name, file:, own:)

    # Each stack is its routines and its seconds.
    def profile(stacks)
      tree = Profiles::Node.root
      stacks.each do |routines, seconds|
        innermost = routines.reduce(tree) { |node, routine| node.child(routine, 1) }
        innermost.spend(1, {wall_s: seconds})
      end
      Profiles::Profile.new(
        workload: Workload.new(name: "app", root: "/app"), variant: "one", unit: "action", count: 1,
        tree:, ledger: Profiles::Ledger.new(tree), costs: %i[wall_s]
      )
    end

    def explanation(extra_seconds:, random:)
      Profiles::Explanation.new(Array.new(5) { [noisy_profile(0.0, random), noisy_profile(extra_seconds, random)] })
    end

    def noisy_profile(extra_seconds, random)
      steady = routine("A#steady")
      profile([
        [[steady], 10 + extra_seconds / 10 + random.rand(0.01)],
        [[steady, routine("A#slow"), routine("A#library", own: false)], 1 + extra_seconds + random.rand(0.1)],
        [[routine("A#noisy")], random.rand(1.0..9.0)]
      ])
    end
  end
end
