# frozen_string_literal: true

require "test_helper"

module Railgauge
  class NativeTest < Test
    include NativeGem
    include Repository
    include StagedRevisions

    def test_build_runs_in_each_copy_and_no_product_of_the_working_tree_gets_there
      native_gem("repo", count: 1)
      write("repo/.gitignore", "*.so\n*.o\nMakefile\ntmp/\ntool\n")
      write("repo/vendor/tracked.dylib", "tracked")
      write("repo/version", "1")
      commit_all("repo")
      write("repo/version", "2")
      write("repo/ext/spin/new.c", "new")
      write("repo/ext/tmp/x86_64-linux/spin/notes", "stale")
      File.chmod(0o755, write("repo/tool", "\x7FELF"))
      kept = ["Makefile", "vendor/tracked.dylib", "gems/3.1.0/gems/other/other.so"]
      (kept - ["vendor/tracked.dylib"]).each { |path| write("repo/#{path}", "kept") }

      roots = stage("HEAD", nil, workload: workload_in(build: [%w[cp version built.so]]))
      assert_equal %w[1 2], texts(roots, "built.so")
      assert_equal [nil, "new"], texts(roots, "ext/spin/new.c")
      kept.each { |path| assert_equal 2, texts(roots, path).compact.size, path }
      gone = %w[lib/spin/spin.so ext/spin/spin.o ext/spin/Makefile ext/tmp/x86_64-linux/spin/notes tool]
      gone.each { |path| assert_equal [nil, nil], texts(roots, path), path }
      assert_includes notes, "v1 runs without the working tree's lib/spin/spin.so and 1 more, which nothing built"
    end

    def test_the_gem_above_a_script_is_built_and_found_where_the_working_tree_has_it
      native_gem("repo", count: 1)
      write("repo/ext/spin/spin.so", "stale")
      gemspec = File.read("#{scratch}/repo/spin.gemspec")
      write("repo/spin.gemspec", gemspec.sub(/\[.*\]/, "`git ls-files`.split.grep(/extconf/)"))
      workload = workload_in("repo/bench")
      commit_all("repo")
      root = stage(nil, workload:).first
      %w[lib ext].each { |folder| assert_includes File.binread("#{root}/../#{folder}/spin/spin.so"), "Init_spin" }
      assert_equal "stale", File.read("#{scratch}/repo/lib/spin/spin.so")
    end

    def test_a_failing_build_names_its_variant_and_the_cause
      native_gem("repo", count: 1)
      write("repo/ext/spin/extconf.rb", "abort 'libspin is missing'")
      commit_all("repo")
      error = assert_raises(MeasureError) { stage("HEAD") }
      assert_equal "v0", error.variant
      assert_match(/building spin.gemspec of bench failed.*libspin is missing.*`build`/m, error.explanation)
    end

    def test_a_binary_that_nothing_builds_is_refused
      native_gem("repo", count: 1)
      File.delete("#{scratch}/repo/spin.gemspec")
      commit_all("repo")
      assert_match(%r{v0 cannot use the working tree's lib/spin/spin.so.*`build: make`}m, refusal("HEAD").explanation)
      assert_equal %w[stale], texts(stage(nil, workload: workload_in(reset: [%w[true]])), "lib/spin/spin.so")
    end

    def test_a_library_from_elsewhere_stays_where_there_is_nothing_to_compile
      write("repo/.gitignore", "*.so")
      commit_all("repo")
      %w[libvips.so spin.so].each { |name| write("repo/#{name}", "binary") }
      roots = stage("HEAD", nil)
      assert_equal %w[binary binary], texts(roots, "libvips.so")
      assert_equal [nil, nil], texts(roots, "spin.so")
    end

    def test_nothing_is_removed_through_a_link_to_the_users_files
      library = write("repo/shared/spin.so", "binary")
      stage(nil, workload: workload_in(build: [%w[true]], allow: [File.dirname(library)]))
      assert_path_exists library
    end

    def test_setup_may_not_compile_for_other_revisions
      workload = workload_in(setup: [%w[touch spin.so]])
      commit_all("repo")
      assert_match(/setup of bench compiles spin.so.*`build`/m, refusal("HEAD", nil, workload:).explanation)
      assert_equal ["", ""], texts(stage("HEAD", "HEAD", workload:), "spin.so")
    end
  end
end
