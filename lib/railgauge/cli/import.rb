# frozen_string_literal: true

module Railgauge
  module CLI
    # Stores other tools' results as a run, and prints its report.
    class Import < Command
      #: (Array[String], arguments: Array[String]) -> Integer
      def call(files, arguments:)
        out = options.fetch_text("out")
        run = read_run(files, name: Config::Name.from(File.basename(Config::Folder.current.expand(out))))
        run = run.with(plan: plan_of(run, arguments))

        folder = Store::RunFolder.new(out)
        folder.create(run)
        Result.new(Analysis::Findings.of(run), console).publish(options.fetch_text("format"), folder: folder.path)
        ExitCode::DONE
      end

      private

      #: (Array[String], name: String) -> Run
      def read_run(files, name:)
        import = Importers::Import.new(
          files, by: options.text("by"), metric: options.text("metric"), better: options.text("better")
        )
        import.run(name:)
      end

      # The imported plan, with the command that made it and the baseline that was asked for.
      #: (Run, Array[String]) -> Plan
      def plan_of(run, arguments)
        plan = run.plan.with(command: Invocation.of(arguments, System::Secrets.new([ENV.to_h])))
        baseline = options.text("baseline")
        return plan unless baseline

        plan.with(experiment: Analysis::Review.rebased(run.experiment, baseline))
      end
    end
  end
end
