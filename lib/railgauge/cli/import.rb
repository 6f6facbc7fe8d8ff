# frozen_string_literal: true

module Railgauge
  module CLI
    # Stores other tools' results as a run, and prints its report.
    class Import
      # @rbs @import: Importers::Import
      # @rbs @out: String
      # @rbs @console: Console

      #: (Importers::Import, out: String, console: Console) -> void
      def initialize(import, out:, console:)
        @import = import
        @out = out
        @console = console
      end

      #: (format: String, baseline: String?, command: Array[String]) -> Integer
      def call(format:, baseline:, command:)
        run = @import.run(name: Config::Name.from(File.basename(File.expand_path(@out))))
        run = run.with(plan: run.plan.with(command:, experiment: baseline ? Analysis::Review.rebased(run.experiment, baseline) : run.experiment))
        folder = Store::RunFolder.new(@out)
        folder.create(run)
        Result.new(format:, console: @console).publish(Analysis::Findings.of(run), folder.path)
        Main::DONE
      end
    end
  end
end
