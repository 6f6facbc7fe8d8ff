# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints the cohorts of Rails Ruby Bench's results in the layout that its users' scripts read, and saves them as JSON.
    class CohortReport
      # @rbs @cohorts: Importers::Cohorts
      # @rbs @format: String
      # @rbs @console: Console

      #: (keys: String?, glob: String?, format: String, console: Console) -> void
      def initialize(keys:, glob:, format:, console:)
        @cohorts = Importers::Cohorts.new(keys:, glob:)
        @format = format
        @console = console
      end

      #: () -> Integer
      def call
        System::AtomicFile.open(Importers::Cohorts::OUTPUT) { |file| @cohorts.write(file) }
        @cohorts.warnings.each { |text| @console.tell(text) }
        @console.result((@format == "json") ? json : "#{@cohorts.sorted.values.flat_map { |cohort| lines(cohort) }.join("\n")}\n#{"*" * 18}\n")
        Main::DONE
      end

      private

      #: () -> String
      def json = Reports::Json.text({format: Reports::Json::FORMAT, cohorts: @cohorts.sorted.values.map { |cohort| {"labels" => cohort.labels}.merge(cohort.figures) }})

      #: (Importers::Cohort) -> Array[String]
      def lines(cohort)
        figures = cohort.figures
        labels = cohort.labels.map { |key, value| "#{key}: #{Reports::Text.safe(value.chomp)}" }.join(", ")
        [
          "=====", "Cohort: #{labels}, # of data points: #{figures["data_points"]} http / #{cohort.startups.size} startup, full runs: #{figures["full_runs"]}",
          *percentiles(figures["request_percentiles"]), "--", "  Overall thread completion times:", *percentiles(figures["run_percentiles"]),
          "--", "  Throughput in reqs/sec for each full run:", moments(figures, "throughput"), "  #{figures["throughputs"].inspect}", "",
          "--", "  Startup times for this cohort:", moments(figures, "startup")
        ]
      end

      #: (Hash[String, Float?]) -> Array[String]
      def percentiles(values) = values.map { |percent, seconds| "  #{percent.rjust(2)}%ile: #{seconds}" }

      #: (Hash[String, untyped], String) -> String
      def moments(figures, name) = "  #{%w[mean median variance].map { |moment| "#{moment.capitalize}: #{figures["#{name}_#{moment}"].inspect}" }.join(" ")}"
    end
  end
end
