# frozen_string_literal: true

require "json"

module Railgauge
  module Importers
    # Writes cohorts as process.rb's process_output.json, to the byte.
    #
    # The text of the request times is several times their size, so it is never held whole. The rest is generated
    # with a placeholder for each cohort's times, which then go out a few at once.
    class ProcessOutput
      NUMBERS_AT_ONCE = 20_000 #: Integer
      # A NUL and the cohort's index, as JSON spells them.
      PLACEHOLDER = /"\\u0000(\d+)"/ #: Regexp
      LIST_INDENT = " " * 4 #: String
      NUMBER_INDENT = " " * 6 #: String

      # @rbs @cohorts: Hash[String, Cohort]
      # @rbs @keys: Array[String]
      # @rbs @paths: Array[String]

      #: (Hash[String, Cohort], keys: Array[String], paths: Array[String]) -> void
      def initialize(cohorts, keys:, paths:)
        @cohorts = cohorts
        @keys = keys
        @paths = paths
      end

      #: (IO) -> void
      def write(io)
        outline.split(PLACEHOLDER).each_slice(2) do |text, index|
          io.write(text)
          write_times(io, @cohorts.values.fetch(index.to_i).sorted_times) if index
        end
      end

      private

      #: () -> String
      def outline
        sorted = @cohorts.slice(*@cohorts.keys.sort)
        JSON.pretty_generate({
          "cohort_indices" => @keys,
          "input_files" => @paths.map { |path| System::Utf8.scrubbed(path) },
          "req_time_by_cohort" => placeholders,
          "run_by_cohort" => @cohorts.transform_values(&:threads),
          "throughput_by_cohort" => @cohorts.transform_values(&:throughputs),
          "startup_by_cohort" => @cohorts.transform_values(&:startups),
          "processed" => {"cohort" => sorted.transform_values(&:stored_figures)}
        })
      end

      #: () -> Hash[String, String | Array[Float]]
      def placeholders
        @cohorts.each_with_index.to_h do |(name, cohort), index|
          times = cohort.sorted_times
          [name, times.empty? ? times : "\0#{index}"]
        end
      end

      #: (IO, Array[Float]) -> void
      def write_times(io, times)
        0.step(times.size - 1, NUMBERS_AT_ONCE) do |start|
          list = JSON.generate(times[start, NUMBERS_AT_ONCE], array_nl: "\n", indent: NUMBER_INDENT)
          without_brackets = list[1..-3]
          io.write(start.zero? ? "[" : ",", without_brackets)
          # This frees the text now, and not at the next collection.
          list.clear
        end
        io.write("\n#{LIST_INDENT}]")
      end
    end
  end
end
