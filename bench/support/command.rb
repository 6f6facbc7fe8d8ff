# frozen_string_literal: true

require_relative "bench"
require "json"
require "rbconfig"

module Bench
  # Runs `railgauge` as a user does. Gives its JSON, its exit code, its seconds and the first sentence of its report.
  class Command
    PROGRAM = File.join(Railgauge::ROOT, "bin/railgauge")

    attr_reader :report, :exit_code, :seconds

    # With BENCH_RUNS set, the run folders stay there.
    def self.run(*arguments, chdir:, program: PROGRAM, env: {})
      Dir.mktmpdir do |scratch|
        kept = ENV["BENCH_RUNS"]
        yield new([program, *arguments], chdir:, env:, out: kept ? Dir.mktmpdir("run-", kept) : scratch)
      end
    end

    def initialize(words, chdir:, env:, out:)
      @folder = File.join(out, "run")
      errors = File.join(out, "errors")
      command = [RbConfig.ruby, *words, "--out", @folder, "--format", "json"]
      started = Railgauge::System::Clock.now
      text = IO.popen(env, command, chdir:, err: errors, &:read)
      @exit_code = $?.exitstatus
      @seconds = Railgauge::System::Clock.now - started
      raise "#{words.join(" ")} failed:\n#{File.read(errors)}" if exit_code > 1

      @report = JSON.parse(text)
    end

    # The gravest, where there are several.
    def overall_verdict
      order = Railgauge::Analysis::Verdicts::Overall::VERDICTS
      report.fetch("verdicts").map { |overall| overall.fetch("verdict") }.min_by { |verdict| order.index(verdict) }
    end

    def primary = report.fetch("comparisons").find { |comparison| comparison.fetch("primary") }

    def stored_run = Railgauge::Store::RunFolder.new(@folder).read

    def sentences
      findings = Railgauge::Analysis::Findings.of(stored_run)
      Railgauge::Reports::Prose::Headlines.new(findings).to_a
    end
  end
end
