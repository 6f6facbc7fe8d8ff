# frozen_string_literal: true

module Railgauge
  module CLI
    module Searches
      # Finds what is slow in a workload, writes patches for it, and measures them.
      class Audit < Base
        # @rbs!
        #   interface _Format
        #     def of: (Railgauge::Audit::Result) -> String
        #   end

        FORMATS = {
          "terminal" => Railgauge::Audit::Formats::Terminal,
          "json" => Railgauge::Audit::Formats::Json,
          "markdown" => Railgauge::Audit::Formats::Markdown,
          "html" => Railgauge::Audit::Formats::Page
        }.freeze #: Hash[String, _Format]
        # The format of each file that is saved. The page comes last.
        FILES = {
          "audit.json" => "json", "audit.md" => "markdown", "audit.html" => "html"
        }.freeze #: Hash[String, String]

        #: (String) -> Integer
        def call(target)
          experiment = timed(load_experiment(target))
          step_runner = step_runner_for(experiment, "audit")
          deadline = step_runner.now + options.fetch_field("budget").seconds
          # A folder that cannot be written to should not cost a profile.
          step_runner.make_folder
          notify = console.notifier
          diagnosis = Railgauge::Audit::Examination.new(experiment, notify:).call
          prover = Railgauge::Audit::Prover.new(experiment, diagnosis, step_runner:, deadline:, notify:)
          publish(prover.call, step_runner)
          ExitCode::DONE
        end

        private

        # An audit is about the time of one action after another, whatever else the workload is for.
        #: (Experiment) -> Experiment
        def timed(experiment)
          given = experiment.workloads.fetch(0)
          sequential = ProfileRuns::ProfiledPair.one_at_a_time(given, ProfileRuns::Options.new)
          workload = (given.mode == sequential.mode) ? given : sequential
          margin = options.field("margin")&.fraction
          experiment.with(
            workloads: [with_action(workload)], primary: [Mode::LATENCY.primary],
            margins: margin ? experiment.margins.merge(Mode::LATENCY.primary => margin) : experiment.margins
          )
        end

        #: (Railgauge::Audit::Result, Search::StepRunner) -> void
        def publish(result, step_runner)
          console.show(FORMATS.fetch(options.fetch_text("format")).of(result))
          paths = FILES.map { |name, format| step_runner.keep(name, FORMATS.fetch(format).of(result)) }
          console.tell("\nPage: #{paths.last}")
        end
      end
    end
  end
end
