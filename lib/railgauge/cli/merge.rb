# frozen_string_literal: true

module Railgauge
  module CLI
    # Joins shards into a run, and prints its report.
    class Merge
      # @rbs @folders: Array[String]
      # @rbs @options: Hash[String, untyped]
      # @rbs @console: Console

      #: (Array[String], Hash[String, untyped], console: Console) -> void
      def initialize(folders, options, console:)
        @folders = folders
        @options = options
        @console = console
      end

      #: () -> Integer
      def call
        out = @options.fetch("out")
        findings = Analysis::Findings.of(Store::Merge.new(@folders, Store::RunFolder.new(out)).call)
        Result.new(format: @options.fetch("format"), console: @console).publish(findings, out)
        status = Gate.new(fail_on: @options["fail_on"], junit: @options["junit"], explain: false, console: @console).call(findings, findings.run.experiment, out)
        return status if findings.complete || !@options["fail_on"] || status == Main::GATE_FAILED

        raise MeasureError.new("a gate needs every shard", hint: "merge again once the missing ones are there")
      end
    end
  end
end
