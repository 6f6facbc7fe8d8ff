# frozen_string_literal: true

require "digest/sha2"
require "test_helper"

module Railgauge
  class CheckoutTest < Test
    include Repository
    include StagedRevisions

    LOCAL = %w[-c protocol.file.allow=always].freeze

    def test_submodules_are_at_the_recorded_commits_or_refused
      write("inner/depth.txt", "1")
      commit_all("inner")
      add_submodule("outer", "inner")
      old = add_submodule("repo", "outer")
      write("repo/outer/inner/depth.txt", "2")
      write("repo/outer/inner/later.txt", "2")
      %w[repo/outer/inner repo/outer repo].each { |folder| commit_all(folder) }
      write("repo/outer/inner/depth.txt", "3")
      write("repo/outer/local.key", "key")

      roots = stage(old, "HEAD", nil)
      assert_equal %w[1 2 3], texts(roots, "outer/inner/depth.txt")
      assert_equal [nil, "2", "2"], texts(roots, "outer/inner/later.txt")
      assert_equal %w[key key key], texts(roots, "outer/local.key")

      git_in("repo", "rm", "-rf", "outer")
      FileUtils.rm_rf("#{scratch}/repo/outer")
      assert_equal %w[1], texts(stage(old), "outer/inner/depth.txt")

      git_in("", "clone", "repo", "clone")
      assert_empty Dir.children("#{stage("HEAD", workload: workload_in("clone")).first}/outer")
      assert_match(/v0 .* the submodule outer is not checked out/, refusal(old, workload: workload_in("clone")).message)

      git_in("clone", "checkout", old)
      git_in("clone", *LOCAL, "submodule", "update", "--init", "--recursive")
      error = refusal("master", workload: workload_in("clone"))
      assert_match(/the submodule outer has no commit \h{10}/, error.message)
      assert_equal "v0", error.variant
    end

    def test_a_revision_finds_the_packages_of_its_workspace
      workload = workload_in("repo/apps/shop")
      commit_all("repo")
      installed = %w[node_modules/esbuild/package.json .yarn/install-state.gz]
      installed.each { |path| write("repo/#{path}", "installed") }
      roots = stage("HEAD", workload:)
      assert_equal ["installed"] * 2, installed.flat_map { |path| texts(roots, "../../#{path}") }
    end

    def test_large_files_come_from_the_store_and_git_lfs_never_runs
      write("repo/.gitattributes", "*.bin filter=lfs\n")
      commits = %w[lost stored current].map do |content|
        write("repo/data.bin", pointer_to(content))
        commit_all("repo")
      end
      digest = Digest::SHA256.hexdigest("stored")
      write("repo/.git/lfs/objects/#{digest[0, 2]}/#{digest[2, 2]}/#{digest}", "stored")
      git_in("repo", "config", "filter.lfs.process", "false")
      git_in("repo", "config", "filter.lfs.required", "true")
      assert_equal [pointer_to("current")], texts(stage("HEAD"), "data.bin")

      write("repo/data.bin", "current")
      assert_equal %w[stored current], texts(stage(*commits.drop(1)), "data.bin")
      assert_match(/Git LFS has not downloaded its data.bin/, refusal(commits.first).message)
    end

    def test_no_hook_runs_and_the_repository_is_only_read
      workload = workload_in
      commit_all("repo")
      %w[post-index-change post-checkout reference-transaction monitor].each do |name|
        File.chmod(0o755, write("repo/.git/hooks/#{name}", "#!/bin/sh\ntouch #{scratch}/repo/ran-#{name}\n"))
      end
      git_in("repo", "config", "core.fsmonitor", "#{scratch}/repo/.git/hooks/monitor")
      FileUtils.touch(workload.script, mtime: Time.now - 60)
      before = stamps("repo")

      stage("HEAD", nil)
      assert_match(/\A\h{40}\z/, System::Git.revision(workload.root))
      assert_equal before, stamps("repo")
    end

    def test_a_partial_clone_fetches_nothing
      %w[old new].each do |content|
        write("repo/bench.rb", content)
        commit_all("repo")
      end
      git_in("repo", "config", "uploadpack.allowFilter", "true")
      git_in("", "clone", "--filter=blob:none", "file://#{scratch}/repo", "clone")
      before = stamps("clone")
      error = refusal("HEAD~1", workload: workload_in("clone"))
      assert_equal before, stamps("clone")

      git_in("clone", "archive", error.hint[/git archive (\h+)/, 1])
      assert_equal %w[old], texts(stage("HEAD~1", workload: workload_in("clone")), "bench.rb")
    end

    def test_the_experiments_files_are_the_working_trees_and_the_program_is_the_revisions
      own = %w[railgauge/seeds.rb railgauge/data/rows.csv db/fill.sql]
      program = %w[bench.rb lib/work.rb other.rb]
      [*own, *program, "railgauge/gone.rb"].each { |path| write("repo/#{path}", "committed") }
      File.symlink("#{scratch}/repo/other.rb", "#{scratch}/repo/linked.rb")
      commit_all("repo")
      [*own, *program].each { |path| write("repo/#{path}", "edited") }
      File.delete("#{scratch}/repo/railgauge/gone.rb")

      roots = stage("HEAD", workload: workload_in(reset: [%w[true --file=db/fill.sql lib/work.rb bench.rb]]))
      own.each { |path| assert_equal %w[edited], texts(roots, path), path }
      [*program, "linked.rb"].each { |path| assert_equal %w[committed], texts(roots, path), path }
      assert_equal [nil], texts(roots, "railgauge/gone.rb")
    end

    def test_nothing_is_written_through_a_revisions_link
      write("outside/seeds.rb", "the user's")
      workload = workload_in(reset: [%w[true data/seeds.rb]])
      File.symlink("#{scratch}/outside", "#{scratch}/repo/data")
      commit_all("repo")
      git_in("repo", "rm", "data")
      %w[seeds.rb local.key].each { |name| write("repo/data/#{name}", "new") }
      before = stamps("outside")
      stage("HEAD", workload:)
      assert_equal before, stamps("outside")
    end

    def test_a_gemfile_that_leads_back_to_the_working_tree_is_refused
      write("repo/tool/tool.gemspec", "Gem::Specification.new('tool', '1') { |spec| spec.summary = spec.author = 'a' }")
      write("repo/Gemfile", "gem 'tool', path: '#{scratch}/repo/tool'")
      workload = workload_in(bundled: true)
      commit_all("repo")
      assert_match(%r{takes \S+/tool.gemspec from the working tree}, refusal("HEAD", workload:).message)
    end

    private

    def add_submodule(folder, name)
      write("#{folder}/bench.rb", "")
      commit_all(folder)
      git_in(folder, *LOCAL, "submodule", "add", "#{scratch}/#{name}")
      git_in(folder, *LOCAL, "submodule", "update", "--init", "--recursive")
      commit_all(folder)
    end

    def pointer_to(content)
      digest = Digest::SHA256.hexdigest(content)
      "version https://git-lfs.github.com/spec/v1\noid sha256:#{digest}\nsize #{content.size}\n"
    end

    def stamps(folder)
      files = Dir.glob("#{scratch}/#{folder}/**/*", File::FNM_DOTMATCH)
      files.to_h { |file| [file, File.lstat(file).ctime] }
    end
  end
end
