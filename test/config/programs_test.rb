# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class ProgramsTest < ConfigCase
    def test_a_script_runs_with_the_gemfile_of_its_project
      %w[gem/.git/HEAD gem/Gemfile gem/test/perf/run.rb loose/deep/run.rb].each { |path| write(path, "") }
      {
        "gem/test/perf/run" => ["#{scratch}/gem", true],
        "loose/deep/run.rb" => ["#{scratch}/loose/deep", false],
        "gem/test/perf/run.rb\ndir: gem/test" => ["#{scratch}/gem/test", false]
      }.each { |text, expected| assert_equal expected, fields(workload("script: #{text}"), :root, :bundled) }
    end

    def test_a_family_or_the_core_suite_is_several_workloads
      assert_equal %w[l-parse l-render l-both], names("workloads: {l: {builtin: liquid}}")
      assert_equal Builtin::TABLE.keys, names("suite: core")
      assert_equal %w[gc arrays-each], names("workloads: {some: {suite: core, only: [gc, arrays-each]}}")
    end

    def test_a_checkout_is_taken_by_name_or_category
      scripts = %w[fib.rb rails/benchmark.rb rails/helper.rb uri/parse.rb pool.rb]
      scripts.each { |path| write("rb/benchmarks/#{path}", "run_benchmark {}") }
      write("rb/benchmarks.yml", "fib: {category: micro}\nrails: {category: headline}\npool: {ractor_only: true}")
      {
        "" => %w[fib rails uri-parse],
        "category: headline" => %w[rails],
        "only: fib, category: other" => %w[fib uri-parse]
      }.each { |choice, expected| assert_equal expected, names("workloads: {all: {suite: rb, #{choice}}}") }
      assert_refused(/unknown only `fbi`/, hint: /fib/) { names("workloads: {all: {suite: rb, only: fbi}}") }
    end

    def test_mistakes_are_refused_at_their_line
      write("run.rb", "")
      {
        "script: run.rb\npaths: /" => /no effect on this script/,
        "builtin: forum\niterations: 3" => /no effect on this app/,
        "script: run.rb\ncommand: ls" => /both/,
        "script: run.rb\nmode: throughput" => /no throughput mode/,
        "command: ls\nchecksum: '('" => /not a regular expression/,
        "command: ls\nprimary: p99" => /does not read p99/,
        "command: ls\nextract: {time: {pattern: x, better: lower}}" => /cannot name/,
        "command: ls\nextract: {fps: {pattern: x}}" => /has no `better`/,
        "\ncommand: ls | wc" => /shell operator/,
        "\nscript: gone.rb" => /does not exist/,
        "\nsuite: ." => /checkout of ruby-bench/,
        "command: ls\ndir: run.rb" => /a folder/
      }.each { |text, message| assert_refused(message, line: 5) { workload(text) } }
      assert_refused(/two workloads are named `gc`/) { names("suite: core\nworkloads: {gc: {builtin: gc}}") }
    end

    private

    def names(text) = load_text("#{text}\n#{PLAIN}").workloads.map(&:name)
  end
end
