# frozen_string_literal: true

module Railgauge
  module CLI
    module Searches
      # Searches for settings that serve a workload better than those of its first variant.
      class Tune < Base
        #: (String) -> Integer
        def call(target)
          experiment = load_experiment(target)
          search = Search::Tune.new(
            experiment,
            goal: options.fetch_text("goal"),
            budget_seconds: options.fetch_field("budget").seconds,
            most_bytes: options.field("max_memory")&.bytes,
            step_runner: step_runner_for(experiment, "tune"),
            notify: console.notifier
          )
          show(Search::TuningReport.new(search.call))
          ExitCode::DONE
        end
      end
    end
  end
end
