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

    private

    def proposed_paths = Onboarding::Sources::RackSource.new(Onboarding::Outline.new(scratch)).actions.map(&:name)
  end
end
