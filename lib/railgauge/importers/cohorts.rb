# frozen_string_literal: true

module Railgauge
  module Importers
    # Stands in for Rails Ruby Bench's process.rb: sorts result files into cohorts.
    class Cohorts
      OUTPUT = "process_output.json" #: String
      USUAL_GLOB = "rails_ruby_bench_*.json" #: String

      # What process.rb passes over in silence.
      attr_reader :warnings #: Array[String]

      # @rbs @keys: Array[String]
      # @rbs @paths: Array[String]
      # @rbs @by_name: Hash[String, Cohort]

      #: (keys: String?, glob: String?) -> void
      def initialize(keys:, glob:)
        @keys = keys ? keys.split(",").map(&:strip) : RrbFile::USUAL_KEYS
        @paths = find_files(glob || USUAL_GLOB)
        @warnings = []
        @by_name = name_cohorts(read_cohorts)
      end

      # By name, in the order of their text.
      #: () -> Hash[String, Cohort]
      def sorted = @by_name.slice(*@by_name.keys.sort)

      # Writes the text of OUTPUT.
      #: (IO) -> void
      def write(io) = ProcessOutput.new(@by_name, keys: @keys, paths: @paths).write(io)

      private

      #: (String) -> Array[String]
      def find_files(glob)
        paths = Dir.glob(glob).reject { |path| File.basename(path) == OUTPUT }
        return paths unless paths.empty?

        raise InputError.new("no file matches #{glob}", hint: "give -i a pattern in quotes, such as 'data/*.json'")
      end

      #: () -> Array[Cohort]
      def read_cohorts
        by_labels = {} #: Hash[Hash[String, String], Cohort]
        @paths.each do |path|
          file = InputFile.new(path)
          run = RrbFile.new(file)
          labels = chosen_labels(run.labels, file)
          cohort = by_labels[labels] ||= Cohort.new(labels)
          cohort.add_run(run)
          note_oddities(run, file.name)
        end
        by_labels.values
      end

      #: (Hash[String, String], InputFile) -> Hash[String, String]
      def chosen_labels(labels, file)
        missing = (@keys - labels.keys).first
        return labels.slice(*@keys) unless missing

        file.refuse("there is no setting or environment entry `#{missing}`",
          hint: "give -c other keys: #{Config::Wording.choices(missing, labels.keys)}")
      end

      #: (RrbFile, String) -> void
      def note_oddities(run, file_name)
        warnings << "#{file_name} has only each thread's total, so it adds no request times." if run.totals_only?
        return if run.thread_seconds.none?(&:zero?)

        warnings << "#{file_name} has a thread with no requests, which counts as done after 0 s."
      end

      #: (Array[Cohort]) -> Hash[String, Cohort]
      def name_cohorts(cohorts)
        named = {} #: Hash[String, Cohort]
        cohorts.each do |cohort|
          values = cohort.labels.values
          name = values.join(",")
          # A comma within a value could make two cohorts look like one.
          name = values.map(&:inspect).join(",") if named.key?(name)
          named[name] = cohort
        end
        named
      end
    end
  end
end
