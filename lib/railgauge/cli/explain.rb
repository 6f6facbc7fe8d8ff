# frozen_string_literal: true

module Railgauge
  module CLI
    # Shows which methods account for the difference that a stored run found.
    class Explain < Command
      MOST_ROUNDS = 100 #: Integer

      #: (String) -> Integer
      def call(folder)
        rounds = options.fetch_field("rounds").integer(ProfileRuns::Explainer::FEWEST_ROUNDS, MOST_ROUNDS)
        run = Store::RunFolder.new(folder).read(lenient: true)
        explainer = ProfileRuns::Explainer.new(
          run, workload: options.text("workload"), variant: options.text("variant"), notify: console.notifier
        )
        output = ProfileOutput.new(options.text("out") || folder, options, console)
        output.publish_explanation(explainer.call(rounds:, exact: options.given?("exact")))
        ExitCode::DONE
      end
    end
  end
end
