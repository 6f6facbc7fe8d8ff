# frozen_string_literal: true

require "json"

module Railgauge
  module Importers
    # Stands in for Rails Ruby Bench's process.rb: sorts result files into cohorts, and writes its process_output.json.
    class Cohorts
      OUTPUT = "process_output.json" #: String
      USUAL_GLOB = "rails_ruby_bench_*.json" #: String
      NUMBERS_AT_ONCE = 20_000 #: Integer
      # Holds the place of a cohort's times in the rest of the JSON.
      PLACE = /"\\u0000(\d+)"/ #: Regexp

      # What process.rb passes over in silence.
      attr_reader :warnings #: Array[String]

      # @rbs @keys: Array[String]
      # @rbs @files: Array[String]
      # @rbs @cohorts: Hash[String, Cohort]

      #: (keys: String?, glob: String?) -> void
      def initialize(keys:, glob:)
        @keys = keys&.split(",")&.map(&:strip) || RrbFile::USUAL_KEYS
        @files = Dir.glob(glob || USUAL_GLOB).reject { |path| File.basename(path) == OUTPUT }
        raise InputError.new("no file matches #{glob || USUAL_GLOB}", hint: "give -i a pattern in quotes, such as 'data/*.json'") if @files.empty?

        @warnings = []
        @cohorts = {}
        found = {} #: Hash[Hash[String, String], Cohort]
        @files.each { |path| add(InputFile.new(path), found) }
        found.each_value { |cohort| @cohorts[name(cohort)] = cohort }
      end

      # By name, in the order of their text.
      #: () -> Hash[String, Cohort]
      def sorted = @cohorts.sort_by(&:first).to_h

      # The times go out a few at once, since their text is several times their size.
      #: (IO) -> void
      def write(io)
        JSON.pretty_generate(outline).split(PLACE).each_with_index do |part, index|
          next io.write(part) if index.even?

          times = @cohorts.values.fetch(part.to_i).times
          0.step(times.size - 1, NUMBERS_AT_ONCE) do |from|
            text = JSON.generate(times[from, NUMBERS_AT_ONCE], array_nl: "\n", indent: " " * 6)
            io.write(from.zero? ? "[" : ",", text[1..-3])
            text.clear
          end
          io.write("\n    ]")
        end
      end

      private

      #: (InputFile, Hash[Hash[String, String], Cohort]) -> void
      def add(file, found)
        run = RrbFile.new(file)
        known = run.labels
        labels = @keys.to_h do |key|
          [key, known.fetch(key) { file.refuse("there is no setting or environment entry `#{key}`", hint: "give -c other keys: #{Config::Wording.choices(key, known.keys)}") }.to_s]
        end
        cohort = found[labels] ||= Cohort.new(labels)
        cohort.add(run)
        warnings << "#{file.path} has only each thread's total, so it adds no request times." if run.totals_only?
        warnings << "#{file.path} has a thread with no requests, which counts as done after 0 s." if cohort.threads.fetch(-1).any?(&:zero?)
      end

      # A comma within a value could make two cohorts look like one.
      #: (Cohort) -> String
      def name(cohort) = cohort.labels.values.join(",").then { |plain| @cohorts.key?(plain) ? cohort.labels.values.map(&:inspect).join(",") : plain }

      #: () -> Hash[String, untyped]
      def outline
        {
          "cohort_indices" => @keys, "input_files" => @files,
          "req_time_by_cohort" => @cohorts.each_with_index.to_h { |(name, cohort), index| [name, cohort.times.empty? ? [] : "\0#{index}"] },
          "run_by_cohort" => @cohorts.transform_values(&:threads), "throughput_by_cohort" => @cohorts.transform_values(&:throughputs),
          "startup_by_cohort" => @cohorts.transform_values(&:startups), "processed" => {"cohort" => sorted.transform_values(&:figures)}
        }
      end
    end
  end
end
