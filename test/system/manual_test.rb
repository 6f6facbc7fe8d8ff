# frozen_string_literal: true

require "psych"
require "shellwords"
require "test_helper"

module Railgauge
  # Runs the manual's commands as they are written, in a small app.
  class ManualCommandsTest < Test
    include CommandCase
    include OtherRubies
    include Repository

    # These take minutes or need a set-up of their own, and other tests run their like.
    ELSEWHERE = %r{ demo\b| tune |--on |--preset redmine|compare core|examples/patch|--ruby \.\./ruby}
    EXPERIMENT = <<~YAML
      rounds: {exactly: 4}
      workloads:
        shop: {app: ., scenario: scenario.rb, actions: 24, warmup: 4}
      variants:
        before: {ref: v2.0}
        after: {ref: .}
    YAML

    def setup
      File.chmod(0o755, write("bin/railgauge", "#!/bin/sh\nexec #{[RbConfig.ruby, COMMAND].shelljoin} \"$@\"\n"))
      write("shop/bench/parse.rb", "run_benchmark { Integer('12') }")
      write("shop/scenario.rb", "Railgauge.scenario { action(:read_topic) { |user| user.get '/' } }")
      write("shop/railgauge.yml", EXPERIMENT)
      [4000, 2000].each_with_index do |count, index|
        app("Array.new(#{count}) { |number| number.to_s }\n#{OK}", folder: "shop")
        commit_all("shop")
        git_in("shop", *(index.zero? ? %w[tag v2.0] : %w[branch main]))
      end
    end

    def test_its_commands
      results = Dir.glob("#{FIXTURES}/imports/rrb/v3_two_cohorts/rails_ruby_bench_*")
      FileUtils.cp(results, FileUtils.mkdir_p("#{scratch}/shop/data").first)
      commands = Manual.commands.grep_v(ELSEWHERE)
      assert_operator commands.size, :>, 15
      commands.each do |line|
        File.delete("#{scratch}/shop/railgauge.yml") if line.end_with?(" init")
        done = shell(line.include?(" compare ") ? "#{line} --exactly 2" : line)
        refute_empty done.out + done.err
        write("shop/railgauge.yml", EXPERIMENT)
      end
    end

    def test_the_examples_for_shards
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
    def shell(line, env = {})
      path = ["#{scratch}/bin", ENV["PATH"], *%w[3.3 3.4].map { |version| File.dirname(ruby(version)) }].join(":")
      started = start(command: ["sh", "-c", "cd shop && #{line}"], env: env.merge("PATH" => path))
      eventually(line) { started.status }
      assert_includes line.include?("--fail-on") ? [0, 1] : [0], started.status.exitstatus, "#{line}\n#{started.err}"
      started
    end
  end
end
