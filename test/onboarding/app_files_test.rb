# frozen_string_literal: true

require "rubygems/package"
require "test_helper"

module Railgauge
  class OnboardingAppFilesTest < Test
    def setup = write("config.ru", "map '/admin' do\nend\n")

    def test_a_rack_app_s_declared_pages_are_proposed
      write("app.rb", "\uFEFFget '/about' do\nend\nget '/logout' do\nend\n")
      assert_equal %w[/ /about /admin], proposed_paths.sort
    end

    def test_source_in_another_encoding_does_not_stop_it
      write("lib/old.rb", "# encoding: iso-8859-1\nNAME = 'caf\xE9'\n")
      assert_equal %w[/ /admin], proposed_paths
    end

    def test_the_gemfile_names_the_server
      assert_nil Onboarding::Outline.new(scratch).server
      write("Gemfile", "\uFEFFgem 'unicorn'\ngem 'puma'\n")
      assert_equal "unicorn", Onboarding::Outline.new(scratch).workload.server.command.first
    end

    def test_a_ruby_version_that_powershell_wrote_reaches_the_workflow
      system("git", "init", "-q", scratch, exception: true)
      write("shop/.ruby-version", "\uFEFF3.4.1\r\n".encode("UTF-16LE"))
      path, = Onboarding::Workflow.new("#{scratch}/shop", force: false).write
      workflow = File.read(File.join(scratch, path))
      assert_includes workflow, 'ruby-version: "3.4.1"'
      assert_includes workflow, 'working-directory: "shop"'
    end

    def test_the_workflow_installs_this_very_code_and_compares_with_the_first_parent
      system("git", "init", "-q", scratch, exception: true)
      write(".gitignore", "*.gem\n")
      write(".github/railgauge/railgauge-0.0.1.gem", "")
      workflow, gem = Onboarding::Workflow.new(scratch, force: false).write
      commands = File.read(File.join(scratch, workflow)).scan(/- run: (.*)/).flatten
      assert_equal %(gem install --no-document "$GITHUB_WORKSPACE/#{gem}"), commands.first
      assert_includes commands.last, "name=base,ref=HEAD^1"

      package = Gem::Package.new(File.join(scratch, gem))
      assert_equal "railgauge-#{VERSION}", package.spec.full_name
      assert_empty %w[exe/railgauge probe/probe.rb railgauge.gemspec] - package.contents
      to_commit = IO.popen(["git", "-C", scratch, "ls-files", "--others", "--exclude-standard"], &:read)
      assert_equal [gem], to_commit.split.grep(/\.gem\z/)
    end

    private

    def proposed_paths = Onboarding::Sources::RackSource.new(Onboarding::Outline.new(scratch)).actions.map(&:name)
  end
end
