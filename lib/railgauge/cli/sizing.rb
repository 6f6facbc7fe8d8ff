# frozen_string_literal: true

module Railgauge
  module CLI
    # Runs only the pilots of an experiment, and saves their sizes for its shards. This is `railgauge plan`.
    class Sizing < Command
      HEADER = %w[workload schedule timed warm-up].freeze #: Array[String]

      #: (String) -> Integer
      def call(file)
        experiment = Config::ExperimentFile.load(file)
        console.hide_secrets_of(experiment)
        out = options.fetch_text("out")

        share_of_no_rounds = Share.new
        progress = Progress.new(console)
        run = Running::Runner.new(experiment, out:, progress:, share: share_of_no_rounds, chooses_load: true).call
        show(run.pilots)
        return ExitCode::NOT_MEASURED if run.failures.any?

        console.tell("\nGive every shard --plan #{out}")
        ExitCode::DONE
      end

      private

      #: (Array[Pilot]) -> void
      def show(pilots)
        sizes = pilots.map { |pilot| pilot.to_h.slice(:workload, :schedule, :actions, :warmup) }
        return console.show_json({workloads: sizes}) if options.json?

        rows = sizes.map { |size| size.values.map { |value| Reports::Text.safe(value.to_s) } }
        console.show_lines(Reports::Grid.new([HEADER, *rows], left: [1]).lines)
      end
    end
  end
end
