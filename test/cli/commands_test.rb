# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Workloads that are commands.
  class CommandsTest < Test
    include CommandCase

    # It holds some memory and spends CPU time, then waits until its twin has done the same.
    CHILD = <<~RUBY
      held = 'x' * Integer(ENV['MB']) * 2**20
      nil while Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) < 0.2
      File.write(ARGV[0], '')
      sleep 0.01 until File.exist?(ARGV[1])
      sleep 0.2
    RUBY

    def test_metrics_come_from_the_output_and_can_be_primary
      write("job.rb", "puts 'fps: 1', \"fps: \#{ENV['FPS']}\", 'checksum: 7'")
      extract = "extract: {fps: {pattern: 'fps: (\\S+)', better: higher}}"
      done = measure(
        "command: [ruby, job.rb], primary: fps, #{extract}, checksum: 'checksum: (\\d+)'",
        "slow: {env: {FPS: 1000}}, fast: {jit: yjit, env: {FPS: '1,500.0'}}"
      )
      assert_equal [1.5, "better", true], done.comparison("fps").values_at("ratio", "verdict", "primary")
      assert_equal %w[off yjit], done.setups.map { |setup| setup["jit"] }
      assert_match(/\Afast .*slow on job.*fps.* 50.0% higher/, railgauge("report", "run").out)
    end

    def test_cpu_and_memory_are_those_of_the_whole_tree
      write("child.rb", CHILD)
      done = measure(
        "command: [sh, -c, 'ruby child.rb $TMPDIR/a $TMPDIR/b & ruby child.rb $TMPDIR/b $TMPDIR/a; wait']",
        "small: {env: {MB: 0}}, large: {env: {MB: 60}, jit: off}"
      )
      small, large = done.json["descriptions"].select { |description| description["metric"] == "peak_rss" }
      assert_in_delta 120, (large["mean"] - small["mean"]) / 2**20, 10
      assert_nil done.comparison("peak_rss")
      assert_operator done.comparison("cpu_time")["baseline_value"], :>=, 0.4
    end

    def test_a_variant_that_computes_something_else_is_an_error
      done = measure(
        "command: [sh, -c, 'echo sum $SUM'], checksum: 'sum (\\d+)'",
        "right: {env: {SUM: 1}}, wrong: {env: {SUM: 2}}",
        status: 3
      )
      assert_match(/something else under variant wrong: its checksum is 2, and that of right is 1/, done.err)
    end

    def test_a_command_that_misbehaves_is_named
      assert_match(/job under variant one exited with status 4.*oops/m, error_of("[sh, -c, 'echo oops; exit 4']"))
      assert_match(/hangs/, error_of("[sleep, 100], timeout: 200ms"))
      assert_match(/floods/, error_of("[yes]"))
      assert_match(/nothing that matches the pattern of checksum/, error_of("[echo], checksum: sum"))
      assert_match(/trial.yml:2: cannot run `no-such-program`/, error_of("[no-such-program]", status: 2))
      assert_match(/"fast" as fps, which is not a number/,
        error_of("[echo, fps fast], extract: {fps: {pattern: 'fps (.*)', better: higher}}"))
    end

    def test_a_setting_that_reaches_no_ruby_is_an_error
      assert_match(/ran no Ruby that loads the probe/,
        error_of("[env, -i, #{RbConfig.ruby}, -e, '1']", variant: "{jit: yjit}"))
      assert_match(/no boot to run it after/, error_of("[echo]", variant: "{after_boot: GC.start}", status: 2))
    end

    def test_words_stay_text_and_out_of_the_run_folder
      measure("command: [touch, '#{notes}/a b; $(touch c)', --, hunter2], allow: [#{notes}]", "one: ")
      assert_equal ["a b; $(touch c)"], Dir.children(notes)
      refute_includes File.read("#{scratch}/run/plan.json"), "hunter2"
    end

    def test_bundle_exec_runs_in_a_copy_with_the_bundle
      write("project/Gemfile", "")
      write("project/job.rb", "abort unless defined?(Bundler)\nFile.write('output', '')")
      done = measure("command: bundle exec ruby job.rb, dir: project", "one: {jit: yjit}")
      assert_equal "yjit", done.setups.first["jit"]
      assert_equal %w[Gemfile job.rb], Dir.children("#{scratch}/project").sort
    end

    private

    def measure(workload, variants, status: 0)
      write("trial.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads: {job: {#{workload}, iterations: 1}}
        variants: {#{variants}}
      YAML
      railgauge("run", "trial.yml", "--out", "run", "--format", "json", status:)
    end

    def error_of(command, variant: "", status: 3) = measure("command: #{command}", "one: #{variant}", status:).err
  end
end
