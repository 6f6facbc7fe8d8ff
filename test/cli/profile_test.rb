# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ProfileTest < Test
    include CommandCase

    FEW = %w[--iterations 10 --warmup 1].freeze
    FILES = %w[callgrind.out profile.html speedscope.json bytes.folded wall.folded].freeze

    def test_a_script_gets_every_cost_and_every_file
      write("bench.rb", <<~RUBY)
        def grow = 'x' * 5_000_000
        def objects = 20_000.times { Object.new }
        def nap = sleep(0.02)
        run_benchmark { grow; objects; nap }
      RUBY
      report = profile("bench.rb", *FEW, "--memory-cap", "100").json
      methods = report["methods"].to_h { |method| [method["name"], method] }

      assert_equal ["#{scratch}/bench.rb", 1], methods["Object#grow"].values_at("file", "line")
      assert_in_epsilon 5e6, methods.dig("Object#grow", "self", "bytes"), 0.01
      assert_in_epsilon 20_000, methods.dig("Object#objects", "total", "objects"), 0.05
      assert_operator methods.dig("Object#nap", "self", "idle_s"), :>, 0.01
      assert_equal %w[time memory], report["slowdowns"].keys
      assert_equal 4, report.dig("gc_headroom", "rounds")
      assert_empty FILES - Dir.children("#{scratch}/out")
    end

    def test_with_no_compiler_there_is_a_message_and_a_profile_of_time
      write("bench.rb", "def nap = sleep(0.01)\nrun_benchmark { nap }")
      write("trial.yml", "workloads: {bench: {script: bench.rb}}\nvariants: {one: }")
      env = {"XDG_CACHE_HOME" => cache_with_only_the_sampler, "MAKEFLAGS" => "CC=no-such-compiler"}
      done = profile("trial.yml", *FEW, env:)

      assert_match(/needs a C compiler/, done.err)
      assert_equal %w[wall_s idle_s], done.json["totals"].keys
      assert_equal ["no_memory_profile"], done.caveats
    end

    def test_what_cannot_be_profiled_is_an_error
      write("bench.rb", "run_benchmark {}")
      assert_match(/is empty/, profile("bench.rb", "--iterations", "1", "--warmup", "20", status: 3).err)

      write("trial.yml", "workloads: {job: {command: ls}, shop: {app: #{app}, paths: /}}\nvariants: {one: }")
      assert_match(/is a command/, refusal)
      assert_match(/no action named/, refusal("--workload", "shop", "--action", "/other"))
      assert_match(/no variant named/, refusal("--variant", "two"))
    end

    private

    def profile(*arguments, **options) = railgauge("profile", *arguments, "--out", "out", "--format", "json", **options)

    def refusal(*flags) = profile("trial.yml", *flags, status: 2).err

    # The sampler is installed while there is still a compiler.
    def cache_with_only_the_sampler
      ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)
      ProfileRuns::RecorderInstaller.new(ruby, notify: proc {}).install_gem("stackprof")
      FileUtils.mkdir_p("#{scratch}/cache/railgauge")
      %w[gems bundles].each { |name| File.symlink(System::Cache.path(name), "#{scratch}/cache/railgauge/#{name}") }
      "#{scratch}/cache"
    end
  end
end
