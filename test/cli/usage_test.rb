# frozen_string_literal: true

require "io/console"
require "pty"
require "test_helper"

module Railgauge
  class UsageTest < Test
    SAMPLE = File.join(FIXTURES, "runs/format-1")

    Streams = Struct.new(:out, :err)

    def test_help_has_examples_for_every_command
      [[], %w[--help], %w[demo --help], %w[run -h], %w[help compare], %w[report --help]].each do |arguments|
        command = (arguments - %w[help --help -h]).first
        assert_match(/Examples:\n  railgauge #{command}/, call(*arguments).out)
      end
    end

    def test_wrong_usage_is_bad_input
      mistakes = [
        %w[nope], %w[run a b], %w[run --formt json], %w[demo --format xml], %w[demo --fail-on better], %w[report],
        ["report", scratch], ["run", "#{scratch}/none.yml"]
      ]
      mistakes.each do |arguments|
        printed = call(*arguments, status: 2)
        assert_empty printed.out
        refute_match(/\.rb:\d+:in/, printed.err)
      end
    end

    def test_a_mistake_in_a_file_has_its_line_and_a_suggestion
      file = write("x.yml", "workloads:\n  forum: {builtin: forum}\nvariants:\n  a: {jitt: off}\n")
      assert_match(/\A#{file}:4: .*jitt.*\n.*did you mean `jit`/, call("run", file, status: 2).err)
    end

    def test_options_are_read_by_their_types
      options = CLI::Options.new({"out" => "here", "force" => false, "paths" => ["/"], "max_memory" => "lots"})
      assert_equal ["here", nil], [options.text("out"), options.text("force")]
      assert_equal %w[out paths], %w[out force paths absent].select { |key| options.given?(key) }
      assert_equal %w[out paths max_memory], options.settings.keys
      assert_nil options.field("absent")

      error = assert_raises(InputError) { options.field("max_memory").bytes }
      assert_match(/\A--max-memory: max memory must be a size/, error.explanation)
    end

    def test_an_option_chooses_by_name_or_else_takes_the_first
      assert_equal "plain", chosen_variant(nil).name
      assert_equal "yjit", chosen_variant("yjit").name
      assert_match(/did you mean `yjit`/, assert_raises(InputError) { chosen_variant("yjitt") }.hint)
    end

    def test_report_prints_a_sentence_or_json
      assert_match(/\Ayjit is faster than plain/, call("report", SAMPLE).out)
      assert_equal [1, true], JSON.parse(call("report", SAMPLE, "--format", "json").out).values_at("format", "complete")
    end

    def test_report_takes_its_format_from_the_output_file
      assert_empty call("report", SAMPLE, "--output", "#{scratch}/new/result.json").out
      assert_equal 1, JSON.parse(File.read("#{scratch}/new/result.json"))["format"]
    end

    def test_report_does_not_write_over_the_run
      FileUtils.cp_r(SAMPLE, "#{scratch}/run")
      call("report", "#{scratch}/run", "--output", "#{scratch}/run/plan.json", status: 2)
      assert FileUtils.identical?("#{SAMPLE}/plan.json", "#{scratch}/run/plan.json")
    end

    def test_the_demo_uses_what_the_machine_has
      assert_equal %w[yjit jemalloc], demo_candidates(yjit: true, jemalloc: true)
      assert_equal %w[yjit], demo_candidates(yjit: true, jemalloc: false)
      assert_equal %w[jemalloc], demo_candidates(yjit: false, jemalloc: true)
      assert_equal %w[roomy-heap], demo_candidates(yjit: false, jemalloc: false)
    end

    def test_the_doctor_advises_only_on_what_is_unsteady
      host = HostDescription.new(cores: 4, load_average: 1.0)
      steady = CLI::Checkup.new(
        host:, governor: "performance", turbo: nil, steal: 0.0, pinning: true, mallocs: {}, sensitivity: nil
      )
      assert_empty steady.advice
      unfenced = steady.with(kernel_problem: "no Landlock")
      assert_equal ["kernel", "probe", "no Landlock"], [steady.guard, unfenced.guard, unfenced.guard_reason]
      assert_match(/cannot fence C extensions/, unfenced.advice.join)
      assert_match(/governor.*turbo/, steady.with(governor: "powersave", turbo: true).advice.join)
      assert_match(/dedicated.*taskset/, steady.with(steal: 0.1, pinning: false).advice.join)
      assert_match(/busy/, steady.with(host: host.with(load_average: 3.0)).advice.join)
      assert_empty steady.with(host: host.with(load_average: 9.0, machine_cores: 64, cpu_quota: 4.0)).advice
      assert_match(/whole CPU/, steady.with(host: host.with(cpu_quota: 0.5)).advice.join)
    end

    def test_the_progress_bar_fills_one_line_whatever_the_width_of_names
      ["yjit", "高速版" * 10].each do |name|
        line = bar_line(Runs.noisy({"plain" => {}, name => {}}), columns: 80)
        assert_includes line, name[0, 3]
        assert_equal 80, Reports::Text.width(line)
      end
    end

    private

    def call(*arguments, status: 0)
      exit_code = nil
      printed = Streams.new(*capture_io { exit_code = CLI::Main.new.call(arguments) })
      assert_equal status, exit_code, printed.err
      printed
    end

    def chosen_variant(name)
      CLI::Options.new({"variant" => name}).choose("variant", among: Runs.plan.experiment.variants)
    end

    def demo_candidates(**machine) = CLI::Demo.experiment(**machine).candidates.map(&:name)

    def bar_line(run, columns:)
      term = ENV.delete("TERM")
      PTY.open do |screen, terminal|
        terminal.winsize = [24, columns]
        CLI::Progress.new(CLI::Console.new(err: terminal)).update(run)
        terminal.puts
        System::Utf8.scrubbed(screen.gets).split("\r").grep(/\A\[/).last
      end
    ensure
      ENV["TERM"] = term
    end
  end
end
