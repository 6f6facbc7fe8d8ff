# frozen_string_literal: true

require_relative "probe_case"

module Railgauge
  class AssetsTaskTest < Test
    include ProbeCase

    def test_assets_are_compiled_only_by_an_app_that_has_the_task
      outputs = ['task("assets:precompile") { print "compiled" }', "task :other"].map do |rakefile|
        write("slot/Rakefile", rakefile)
        run_probed("load #{"#{PROBE}/tasks/assets.rb".inspect}")
      end
      assert_equal ["compiled", ""], outputs
    end
  end
end
