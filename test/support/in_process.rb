# frozen_string_literal: true

require "json_schemer"
require "stringio"

module Railgauge
  # For commands that start no process: they run within the test, in its scratch folder.
  module InProcess
    IMPORTS = File.join(__dir__, "../fixtures/imports")
    PUBLISHED_SCHEMA = File.read(File.join(ROOT, "docs/report.schema.json"))
    # With no field left undeclared, which the published schema allows.
    SCHEMA = JSONSchemer.schema(PUBLISHED_SCHEMA.gsub('"required":', '"additionalProperties": false, "required":'))

    Printed = Struct.new(:out, :err)

    def call(*arguments, status: 0)
      out, err = StringIO.new, StringIO.new
      exit_code = Dir.chdir(scratch) { CLI::Main.new(CLI::Console.new(out:, err:)).call(arguments) }
      assert_equal status, exit_code, err.string
      Printed.new(out.string, err.string)
    end

    def valid(text)
      report = JSON.parse(text)
      assert_empty SCHEMA.validate(report).map { |error| error["error"] }
      report
    end

    def import(*arguments)
      @imports = @imports.to_i + 1
      valid(call("import", *arguments, "--out", "imported-#{@imports}", "--format", "json").out)
    end

    def store(run, folder = "run") = File.join(scratch, folder).tap { |path| Store::RunFolder.new(path).create(run) }
  end
end
