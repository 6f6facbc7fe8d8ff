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
          fields = cohorts.map { |cohort| {"labels" => cohort.labels}.merge(cohort.stored_figures) }
          console.show_json({cohorts: fields})
        else
          console.show_lines([*cohorts.flat_map { |cohort| lines_of(cohort) }, LAST_LINE])
        end
      end

      #: (Importers::Cohort) -> Array[String]
      def lines_of(cohort)
        [
          "=====",
          heading_of(cohort),
          *percentile_lines(cohort.request_percentiles),
          "--",
          "  Overall thread completion times:",
          *percentile_lines(cohort.thread_percentiles),
          "--",
          "  Throughput in reqs/sec for each full run:",
          moments_line(cohort.throughput),
          "  #{cohort.throughput.sorted.inspect}",
          "",
          "--",
          "  Startup times for this cohort:",
          moments_line(cohort.startup)
        ]
      end

      #: (Importers::Cohort) -> String
      def heading_of(cohort)
        labels = cohort.labels.map { |key, value| "#{key}: #{Reports::Text.safe(value.chomp)}" }
        counts = "#{cohort.sorted_times.size} http / #{cohort.startups.size} startup"
        "Cohort: #{labels.join(", ")}, # of data points: #{counts}, full runs: #{cohort.threads.size}"
      end

      #: (Hash[String, Float?]) -> Array[String]
      def percentile_lines(percentiles) = percentiles.map { |percent, seconds| "  #{percent.rjust(2)}%ile: #{seconds}" }

      #: (Importers::PlainSample) -> String
      def moments_line(sample)
        "  Mean: #{sample.mean.inspect} Median: #{sample.median.inspect} Variance: #{sample.variance.inspect}"
      end
    end
  end
end
