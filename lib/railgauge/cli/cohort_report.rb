# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints the cohorts of Rails Ruby Bench's results in the layout that its users' scripts read, and saves them.
    class CohortReport < Command
      LAST_LINE = ("*" * 18).freeze #: String

      #: () -> Integer
      def call
        cohorts = Importers::Cohorts.new(keys: options.text("cohorts_by"), glob: options.text("input_glob"))
        System::AtomicFile.open(Importers::Cohorts::OUTPUT) { |file| cohorts.write(file) }
        cohorts.warnings.each { |warning| console.tell(warning) }
        show(cohorts.sorted.values)
        ExitCode::DONE
      end

      private

      #: (Array[Importers::Cohort]) -> void
      def show(cohorts)
        if options.json?
          fields = cohorts.map { |cohort| {"labels" => cohort.labels}.merge(cohort.figures) }
          console.show_json({cohorts: fields})
        else
          console.show_lines([*cohorts.flat_map { |cohort| lines_of(cohort) }, LAST_LINE])
        end
      end

      #: (Importers::Cohort) -> Array[String]
      def lines_of(cohort)
        figures = cohort.figures
        [
          "=====",
          heading_of(cohort),
          *percentile_lines(figures["request_percentiles"]),
          "--",
          "  Overall thread completion times:",
          *percentile_lines(figures["run_percentiles"]),
          "--",
          "  Throughput in reqs/sec for each full run:",
          moments_line(cohort, "throughput"),
          "  #{figures["throughputs"].inspect}",
          "",
          "--",
          "  Startup times for this cohort:",
          moments_line(cohort, "startup")
        ]
      end

      #: (Importers::Cohort) -> String
      def heading_of(cohort)
        labels = cohort.labels.map { |key, value| "#{key}: #{Reports::Text.safe(value.chomp)}" }
        counts = "#{cohort.figures["data_points"]} http / #{cohort.startups.size} startup"
        "Cohort: #{labels.join(", ")}, # of data points: #{counts}, full runs: #{cohort.figures["full_runs"]}"
      end

      #: (Hash[String, Float?]) -> Array[String]
      def percentile_lines(percentiles) = percentiles.map { |percent, seconds| "  #{percent.rjust(2)}%ile: #{seconds}" }

      #: (Importers::Cohort, String) -> String
      def moments_line(cohort, quantity)
        moments = %w[mean median variance].map do |moment|
          value = cohort.figures["#{quantity}_#{moment}"]
          "#{moment.capitalize}: #{value.inspect}"
        end
        "  #{moments.join(" ")}"
      end
    end
  end
end
