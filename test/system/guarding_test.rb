# frozen_string_literal: true

require "psych"
require "test_helper"

module Railgauge
  class GuardingTest < Test
    include CommandCase
    include Repository

    def test_bisect_finds_the_commit_past_a_broken_one_resumes_and_leaves_the_checkout_alone
      codes = ["sleep 0.004", "sleep 0.004", "sleep 0.004", "raise", "sleep 0.004", "sleep 0.012", "sleep 0.012"]
      commits = codes.map do |code|
        write("gem/bench.rb", "run_benchmark { #{code} }")
        commit_all("gem")
      end
      write("gem/bench.rb", "# Work in progress")
      write("railgauge.yml", "workloads: {shop: {script: gem/bench.rb, iterations: 10, warmup: 1}}\nvariants: {one: }")
      {"main" => commits.first, "release" => commits.last}.each { |branch| git_in("gem", "branch", *branch) }
      before = contents("#{scratch}/gem")
      words = [*Manual.step("railgauge bisect main release").arguments, "--format", "json"]
      found, again = Array.new(2) { railgauge(*words).json }
      assert_equal [commits[5], [commits[3]]], [found["commit"], found["skipped"].keys]
      assert_equal found, again
      assert_equal before, contents("#{scratch}/gem")
    end

    def test_tune_finds_the_jit_and_prints_the_setting
      write("bench.rb", "def fib(n) = (n < 2) ? n : fib(n - 1) + fib(n - 2)\nrun_benchmark { fib(20) }")
      write("railgauge.yml", "workloads: {shop: {script: bench.rb, iterations: 60, warmup: 15}}\nvariants: {one: }")
      printed = railgauge(*Manual.step("railgauge tune").arguments).out
      assert_match(/\AUse YJIT.*faster\s+than\s+baseline.*Dockerfile:.*ENV RUBYOPT="?--yjit/m, printed)
    end

    def test_a_rails_integration_test_keeps_a_budget_of_queries
      write("requests.rb", <<~RUBY)
        def run_benchmark = nil
        load #{File.join(ROOT, "workloads/suite/rails_posts.rb").inspect}
        require #{File.join(ROOT, "lib/railgauge/minitest").inspect}
        require "action_dispatch/testing/integration"
        ActionDispatch::IntegrationTest.app = Posts
        class PostsTest < ActionDispatch::IntegrationTest
          def test_within = assert_budget(queries: 1) { get "/posts/1" } && assert_response(:ok)
          def test_over = assert_budget(queries: 1) { get "/posts/1"; get "/posts/2" }
        end
        Minitest.run
      RUBY
      # An assertion that fails builds the profiler, to say where the cost lies.
      write("trial.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads:
          tests:
            command: bundle exec ruby #{scratch}/requests.rb
            dir: #{Workload.builtin("forum").root}
            iterations: 1
            allow: [#{System::Cache.path("profilers")}]
        variants: {one: }
      YAML
      railgauge("run", "trial.yml", "--out", "run")
      log = File.read("#{scratch}/run/workloads/tests/logs/one.log")
      complaint = /PostsTest#test_over is over its budget:\n +2 queries, and the most is 1/
      assert_match(/#{complaint}.*2 runs, 3 assertions, 1 failures, 0 errors/m, log)
      assert_nothing_refused
    end
  end
end
