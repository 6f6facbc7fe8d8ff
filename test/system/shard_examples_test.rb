# frozen_string_literal: true

require "psych"
require "test_helper"

module Railgauge
  class ShardExamplesTest < Test
    include CommandCase

    def setup
      app(OK, folder: "shop")
      write("shop/railgauge.yml", <<~YAML)
        rounds: {exactly: 4}
        workloads:
          shop: {app: ., paths: /, actions: 24, warmup: 4}
        variants: {before: , after: }
      YAML
    end

    def test_their_commands_plan_measure_and_merge
      github, kubernetes = %w[github kubernetes].map { |name| File.join(ROOT, "examples/shards/#{name}.yml") }
      assert system(need("actionlint", System::Executable.find("actionlint")), github)
      jobs = Psych.load_file(github)["jobs"].values
      plan, measure, merge = jobs.map { |job| job["steps"].filter_map { |step| step["run"] }.last }
      pod = Psych.load_file(kubernetes).dig("spec", "template", "spec", "containers", 0, "command").last
      env = {"RUNNER_TEMP" => "#{scratch}/runs", "RUNS" => "#{scratch}/runs"}
      shell(plan, env)
      %w[1 2].each { |shard| shell(measure, env.merge("SHARD" => shard)) }
      %w[2 3].each { |index| shell(pod, env.merge("JOB_COMPLETION_INDEX" => index)) }
      assert_match(/shop · latency · 4 rounds/, shell(merge, env).out)
    end

    private

    # A gate may fail, by chance too.
    def shell(line, env)
      started = start(command: ["sh", "-c", "cd shop && #{line}"], env: env.merge("PATH" => "#{ROOT}/bin:#{ENV["PATH"]}"))
      eventually(line) { started.status }
      assert_includes line.include?("--fail-on") ? [0, 1] : [0], started.status.exitstatus, "#{line}\n#{started.err}"
      started
    end
  end
end
