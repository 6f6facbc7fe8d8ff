# frozen_string_literal: true

require "test_helper"

module Railgauge
  class GemUpgradeTest < Test
    include LockFiles

    def test_a_lock_file_is_written_as_it_was_read_however_it_was_saved
      text = File.read("#{ROOT}/workloads/forum/Gemfile.lock")
      [text, text.gsub("\n", "\r\n"), "\uFEFF#{text}", text.chomp].each do |saved|
        assert_equal text, Search::Gems::LockFile.parse(saved).to_s
      end
    end

    def test_gems_that_pin_each_other_move_together_after_what_they_need
      rails = ->(version, rack) { {rails: [version, {pack: "= #{version}"}], pack: [version, {rack: ">= #{rack}"}]} }
      before = lock_file({**rails.call("7.0", 2), rack: "2.0", json: "1.0", same: "1.0"})
      after = lock_file({**rails.call("7.1", 3), rack: "3.0", json: "1.1", same: "1.0"})
      upgrade = Search::Gems::Upgrade.new(before, after)
      assert_equal [%w[json], %w[rack], %w[pack rails]], upgrade.groups
      assert_equal %w[pack rack rails], upgrade.completed(%w[rails])
    end

    def test_a_gem_comes_and_goes_with_the_one_that_needs_it
      before = lock_file({a: ["1.0", {old: nil}], old: "1.0", b: "1.0"}, wanted: %i[a b])
      after = lock_file({a: ["2.0", {fresh: nil}], fresh: "1.0", b: "2.0"}, wanted: %i[a b])
      assert_includes Search::Gems::Upgrade.new(before, after).groups, %w[a fresh]
      assert_equal %w[a b fresh], before.taking(%w[a fresh], from: after).gems.keys.sort
    end

    def test_every_step_of_any_upgrade_has_a_lock_file_that_holds
      random = Random.new(1)
      100.times do
        before, after = Array.new(2) { random_lock(random) }
        upgrade = Search::Gems::Upgrade.new(before, after)
        moved = []
        upgrade.groups.each do |group|
          assert_holds before.taking(moved += group, from: after)
          assert_holds before.taking(upgrade.completed(group), from: after)
        end
        assert_equal after.gems, before.taking(moved, from: after).gems
      end
    end

    def test_a_git_gem_moves_with_its_revision_and_a_local_one_not_at_all
      before, after = %w[a b].map.with_index do |digit, index|
        Search::Gems::LockFile.parse(<<~TEXT)
          GIT
            remote: https://example.com/tool.git
            revision: #{digit * 40}
            specs:
              tool (1.0)

          PATH
            remote: engine
            specs:
              engine (#{index})

          DEPENDENCIES
            engine!
            tool!
        TEXT
      end
      assert_equal %w[tool], Search::Gems::Upgrade.new(before, after).names
      assert_equal before.to_s.sub("a" * 40, "b" * 40), before.taking(%w[tool], from: after).to_s
    end

    def test_a_gemfile_takes_only_the_lines_of_the_gems_that_move
      before = %(gem "a", "~> 1.0" # why\ngem "b", "~> 1.0"\ngem "gone" if true\n)
      after = %(gem "a", "~> 2.0",\n  require: false\ngem "b", "~> 2.0"\ngroup :production do\n  gem 'fresh'\nend\n)
      mixed = Search::Gems::Gemfile.new(before).taking(%w[a gone fresh], from: Search::Gems::Gemfile.new(after))
      assert_equal <<~RUBY, mixed
        gem "a", "~> 2.0",
          require: false # why
        gem "b", "~> 1.0"
        nil if true

        group :production do
        gem 'fresh'
        end
      RUBY
    end

    private

    # A gem's version decides what it needs, as it does on a gem server.
    def random_lock(random)
      loop do
        gems = (0..7).to_h { |index| ["g#{index}", random.rand(1..2)] }.to_h do |name, major|
          own = Random.new(name.sum * 10 + major)
          later = ("g#{name[1].to_i + 1}".."g7").to_a.first(7 - name[1].to_i).select { own.rand < 0.25 }
          [name, ["#{major}.0", later.to_h { |other| [other, [nil, "= #{major}.0", ">= #{major}"].sample(random: own)] }]]
        end
        lock = lock_file(gems, wanted: %w[g0 g1 g2])
        lock = lock.taking([], from: lock)
        return lock if broken_in(lock).empty?
      end
    end

    def broken_in(lock)
      lock.gems.values.reject { |gem| gem.needs.keys.all? { |name| lock.gems[name] && gem.accepts?(lock.gems[name]) } }
    end

    def assert_holds(lock) = assert_empty(broken_in(lock), lock.to_s)
  end
end
