# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Writes experiment files, loads them, and checks how they are refused.
  class ConfigCase < Test
    FORUM = "workloads: {forum: {builtin: forum}}\n"
    PLAIN = "variants: {plain: }\n"

    def load_text(text, name: "trial.yml") = Config::ExperimentFile.load(write(name, text))

    def experiment(lines) = load_text("#{lines}\n#{FORUM}#{PLAIN}")

    # The variant's keys start on line 4.
    def variant(lines) = load_text("#{FORUM}variants:\n  one:\n#{lines.gsub(/^/, "    ")}\n").baseline

    # The workload's keys start on line 4.
    def workload(lines) = load_text("#{PLAIN}workloads:\n  one:\n#{lines.gsub(/^/, "    ")}\n").workloads.first

    def app(folder = "shop") = File.dirname(write("#{folder}/config.ru", ""))

    def executable(path)
      file = write(path, "")
      File.chmod(0o755, file)
      file
    end

    def fields(value, *names) = value.to_h.values_at(*names)

    def assert_refused(message, line: nil, at: nil, hint: //, &block)
      error = assert_raises(InputError, &block)
      assert_match message, error.message
      assert_match hint, error.hint
      refute_nil error.at
      assert_equal line, error.at.line, error.explanation if line
      assert_equal at, error.at.to_s if at
      error
    end
  end
end
