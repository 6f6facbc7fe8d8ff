# frozen_string_literal: true

require "json_schemer"
require "stringio"

module Railgauge
  # For commands that start no process: they run within the test, in its scratch folder.
  module InProcess
    IMPORTS = File.join(__dir__, "../fixtures/imports")
    # With no field left undeclared, which the published schema allows.
    SCHEMA = JSONSchemer.schema(File.read(File.join(ROOT, "docs/report.schema.json")).gsub('"required":', '"additionalProperties": false, "required":'))

    Printed = Struct.new(:out, :err)

    def call(*arguments, status: 0)
      out, err = StringIO.new, StringIO.new
      assert_equal status, Dir.chdir(scratch) { CLI::Main.new(CLI::Console.new(out:, err:)).call(arguments) }, err.string
      Printed.new(out.string, err.string)
    end

    def valid(text) = JSON.parse(text).tap { |report| assert_empty SCHEMA.validate(report).map { |error| error["error"] } }

    def import(*arguments) = valid(call("import", *arguments, "--out", "imported-#{@imports = @imports.to_i + 1}", "--format", "json").out)

    def store(run, folder = "run") = File.join(scratch, folder).tap { |path| Store::RunFolder.new(path).create(run) }
  end
end
