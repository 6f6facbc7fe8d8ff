# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Real repositories and copies. The test itself opens the files that a program would.
  class ChangeNotRunTest < Test
    include Repository

    FILES = {
      "bench/main.rb" => "1", "lib/shop.rb" => "1", "views/page.erb" => "1", "config/en.yml" => "1",
      "ext/loop.c" => "1", "README.md" => "1"
    }.freeze

    def setup
      FILES.each { |path, text| write("repo/#{path}", text) }
      @base = commit_all("repo")
    end

    def test_changed_code_that_nothing_opens_is_named
      change("lib/shop.rb", "README.md", "config/en.yml")
      caveat, = caveats_after("bench/main.rb")
      assert_equal %w[change_not_run bench new], [caveat.code, caveat.workload, caveat.variant]
      assert_match(%r{\ANo file that differs between old and new was loaded by bench, .* to lib/shop\.rb\.\z},
        caveat.message)
    end

    def test_any_changed_file_that_is_opened_counts
      changed = %w[lib/shop.rb views/page.erb config/en.yml bench/main.rb]
      change(*changed)
      changed.each { |path| assert_empty caveats_after(path), path }
    end

    def test_a_change_without_code_and_a_migration_need_no_proof
      write("repo/lib/shop.rb", "# A shop.\n1 # Just one.")
      change("README.md", "config/en.yml", "test/shop_test.rb")
      assert_empty caveats_after
      write("repo/db/more/2_index.rb", "Sequel.migration {}")
      change
      assert_empty caveats_after
    end

    def test_a_c_source_counts_only_if_what_was_built_from_it_is_opened
      change("ext/loop.c")
      build = ->(slot) { File.write(File.join(slot.root, "lib/loop.so"), slot.name) }
      assert_empty caveats_after("lib/loop.so", &build)
      refute_empty caveats_after("lib/shop.rb", &build)
    end

    def test_the_working_tree_counts_with_its_new_files_but_not_with_those_only_touched
      FileUtils.touch("#{scratch}/repo/lib/shop.rb", mtime: Time.now + 5)
      assert_empty caveats_after
      write("repo/lib/new.rb", "1")
      assert_match(%r{change to lib/new\.rb\.}, caveats_after("lib/shop.rb").first.message)
    end

    def test_a_library_above_the_scripts_folder_counts
      change("lib/shop.rb")
      refute_empty caveats_after("main.rb", root: "repo/bench")
      assert_empty caveats_after("../lib/shop.rb", root: "repo/bench")
    end

    def test_a_round_that_loads_the_change_says_so
      change("lib/shop.rb")
      pilot = Runs.pilot("bench", []).with(caveats: caveats_after)
      round = Round.new(workload: "bench", number: 1, trials: [])
      assert_empty @check.around_round(@slots, pilot) { round }.changes_loaded
      loading = @check.around_round(@slots, pilot) { round.tap { File.read("#{@slots.last.root}/lib/shop.rb") } }
      assert_equal ["new"], loading.changes_loaded
    end

    private

    def change(*paths)
      paths.each { |path| write("repo/#{path}", "2") }
      @head = commit_all("repo")
    end

    # The block prepares each slot.
    def caveats_after(*opened, root: "repo", &block)
      workload = Workload.script("bench", "#{scratch}/repo/bench/main.rb", root: "#{scratch}/#{root}", bundled: false)
      variants = [Variant.new(name: "old", ref: @base), Variant.new(name: "new", ref: @head)]
      launches = variants.map { |each| Rubies::Launch.new(each, Rubies::Interpreter.for(each), folder: scratch) }
      @slots = Staging::VariantFiles.new(workload, variants).make_slots(launches, Dir.mktmpdir("slots", scratch))
      @slots.each(&block) if block
      @check = Checks::ChangeNotRun.new(Experiment.new(name: "x", workloads: [workload], variants:), folder: scratch)
      pilot = @check.around_pilot(@slots) do
        opened.each { |path| File.read(File.join(@slots.last.root, path)) }
        Runs.pilot("bench", [])
      end
      pilot.caveats
    end
  end
end
