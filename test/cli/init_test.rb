# frozen_string_literal: true

require "test_helper"

module Railgauge
  class InitTest < Test
    include CommandCase

    def test_a_rack_app_gets_files_that_run_with_what_failed_commented_out
      body = %(env["PATH_INFO"] == "/gone" ? [404, {}, []] : #{OK})
      app(body, before: "=begin\nget '/about'\nget '/gone'\n=end", folder: "my: app")
      write("my: app/Dockerfile", "FROM ruby\nENV MALLOC_ARENA_MAX=2\n")
      assert_match(/ok +home.*ok +about.*failed +gone.*got 404/m, railgauge("init", "my: app").out)
      experiment = Config::ExperimentFile.load("#{scratch}/my: app/railgauge.yml")
      assert_equal %w[home about], Traffic::Scenario.for(experiment.workloads.first).actions.keys
      assert_equal [nil, {"MALLOC_ARENA_MAX" => "2"}], [experiment.baseline.jit, experiment.baseline.env]
      assert_match(/there already/, railgauge("init", "my: app", status: 2).err)
    end

    def test_a_folder_without_an_app_is_bad_input_and_a_broken_app_is_explained
      assert_match(/no config\.ru/, railgauge("init", status: 2).err)
      broken_app = app(before: "raise 'no key'")
      assert_match(/failed to boot.*no key/, railgauge("init", broken_app, status: 3).err)
    end
  end
end
