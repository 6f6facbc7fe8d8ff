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

    def test_actions_that_make_outside_calls_are_kept_and_no_call_is_made
      api = MockServer.new { MockServer.reply }
      call = %(Net::HTTP.get(URI("http://127.0.0.1:#{api.port}/rates")))
      body = %(#{call} if env["PATH_INFO"] == "/rates"\n#{OK})
      app(body, before: "require 'net/http'\n=begin\nget '/rates'\n=end")
      assert_match(/ok +home.*kept +rates.*Next: `railgauge record`/m, railgauge("init", "app").out)
      workload = Config::ExperimentFile.load("#{scratch}/app/railgauge.yml").workloads.first
      assert_equal %w[home rates], Traffic::Scenario.for(workload).actions.keys

      at_boot = railgauge("init", app(before: "require 'net/http'\n#{call}", folder: "eager"))
      assert_match(/cannot start.*Next: `railgauge record`/m, at_boot.err + at_boot.out)
      assert_empty api.received
    ensure
      api&.stop
    end

    def test_a_folder_without_an_app_is_bad_input_and_a_broken_app_is_explained
      assert_match(/no config\.ru/, railgauge("init", status: 2).err)
      broken_app = app(before: "ENV.fetch('SHOP') { raise 'no key' }")
      assert_match(/Wrote railgauge.yml.*failed to boot.*no key/m, railgauge("init", broken_app, status: 3).err)

      mended = File.read("#{broken_app}/railgauge.yml").sub("    app: .\n") { |line| "#{line}    env: {SHOP: x} # mine\n" }
      write("app/railgauge.yml", mended)
      assert_match(/ok +home/, railgauge("init", broken_app).out)
      assert_equal mended, File.read("#{broken_app}/railgauge.yml")
    end
  end
end
