# frozen_string_literal: true

module Railgauge
  module CLI
    # Runs only the pilots of an experiment, and saves their sizes for its shards.
    class Sizing
      # @rbs @experiment: Experiment
      # @rbs @out: String
      # @rbs @console: Console

      #: (Experiment, out: String, console: Console) -> void
      def initialize(experiment, out:, console:)
        @experiment = experiment
        @out = out
        @console = console
      end

      #: (format: String) -> Integer
      def call(format:)
        @console.secrets = System::Secrets.of(@experiment)
        run = Running::Runner.new(@experiment, out: @out, progress: Progress.new(@console), share: Share.new).call
        sizes = run.pilots.map { |pilot| pilot.to_h.slice(:workload, :schedule, :actions, :warmup) }
        rows = sizes.map { |size| size.values.map { |value| Reports::Text.safe(value.to_s) } }
        table = Reports::Grid.new([%w[workload schedule timed warm-up], *rows], left: [1]).lines
        @console.result((format == "json") ? Reports::Json.text({format: Reports::Json::FORMAT, workloads: sizes}) : "#{table.join("\n")}\n")
        return Main::NOT_MEASURED if run.failures.any?

        @console.tell("\nGive every shard --plan #{@out}")
        Main::DONE
      end
    end
  end
end
