# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ProfileTest < Test
    include CommandCase

    FEW = %w[--iterations 10 --warmup 1].freeze

    def test_a_script_gets_every_cost_and_every_file
      write("bench.rb", "def grow = 'x' * 5_000_000\ndef objects = 20_000.times { Object.new }\ndef nap = sleep(0.02)\nrun_benchmark { grow; objects; nap }")
      found = profile("bench.rb", *FEW, "--memory-cap", "100").json
      methods = found["methods"].to_h { |each| [each["name"], each] }
      assert_equal ["#{scratch}/bench.rb", 1], methods["Object#grow"].values_at("file", "line")
      assert_in_epsilon 5e6, methods.dig("Object#grow", "self", "bytes"), 0.01
      assert_in_epsilon 20_000, methods.dig("Object#objects", "total", "objects"), 0.05
      assert_operator methods.dig("Object#nap", "self", "idle_s"), :>, 0.01
      assert_equal [%w[time memory], 4], [found["slowdowns"].keys, found.dig("gc_headroom", "rounds")]
      assert_empty %w[callgrind.out profile.html speedscope.json bytes.folded wall.folded] - Dir.children("#{scratch}/out")
    end

    def test_with_no_compiler_there_is_a_message_and_a_profile_of_time
      write("bench.rb", "def nap = sleep(0.01)\nrun_benchmark { nap }")
      # The sampler is installed while there is still a compiler.
      ProfileRuns::RecorderInstaller.new(Rubies::Interpreter.describe(RbConfig.ruby, nil), notify: proc {}).settings("time", boot: false)
      FileUtils.mkdir_p("#{scratch}/cache/railgauge")
      %w[gems bundles].each { |name| File.symlink(System::Cache.path(name), "#{scratch}/cache/railgauge/#{name}") }
      write("trial.yml", "workloads: {bench: {script: bench.rb}}\nvariants: {one: }")
      done = profile("trial.yml", *FEW, env: {"XDG_CACHE_HOME" => "#{scratch}/cache", "MAKEFLAGS" => "CC=no-such-compiler"})
      assert_match(/needs a C compiler/, done.err)
      assert_equal [%w[wall_s idle_s], ["no_memory_profile"]], [done.json["totals"].keys, done.caveats]
    end

    def test_what_cannot_be_profiled_is_an_error
      write("bench.rb", "run_benchmark {}")
      assert_match(/is empty/, profile("bench.rb", "--iterations", "1", "--warmup", "20", status: 3).err)
      write("trial.yml", "workloads: {job: {command: ls}, shop: {app: #{app}, paths: /}}\nvariants: {one: }")
      {[] => /is a command/, %w[--workload shop --action /other] => /no action named/, %w[--variant two] => /no variant named/}.each do |options, message|
        assert_match message, profile("trial.yml", *options, status: 2).err
      end
    end

    private

    def profile(*arguments, **options) = railgauge("profile", *arguments, "--out", "out", "--format", "json", **options)
  end
end
