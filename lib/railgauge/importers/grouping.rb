# frozen_string_literal: true

module Railgauge
  module Importers
    # Sorts runs into variants by their labels.
    class Grouping
      # The labels that every run has, from where its file lies.
      PLACE_KEYS = %w[file folder].freeze #: Array[String]
      MAX_NAME_LENGTH = 200 #: Integer

      # Each is named after its variant.
      attr_reader :observations #: Array[Observation]

      # @rbs @keys: Array[String]
      # @rbs @named: bool

      # With no keys, a tool's own names are the variants or, if it has none, the usual keys that tell any runs apart.
      #: (Array[Observation], Array[String]?) -> void
      def initialize(ungrouped, keys)
        keys&.each { |key| check_key(key, ungrouped) }
        @named = ungrouped.any?(&:named?)
        @keys = keys || usual_keys(ungrouped)
        regrouped = by_place? ? with_names_as_workloads(ungrouped) : ungrouped
        @observations = with_variant_names(regrouped)
        @observations = with_crossed_keys_as_workloads(observations) if @named && keys && !by_place?
      end

      # The baseline first. Runs without a name of their own are taken in random order, which says nothing.
      #: () -> Array[String]
      def variant_names
        names = observations.map(&:name).uniq
        (@named || by_place?) ? names : NaturalOrder.sort(names)
      end

      # Runs that were pooled although their settings differ.
      #: () -> Array[Caveat]
      def caveats = Pools.new(observations).caveats

      private

      #: (String, Array[Observation]) -> void
      def check_key(key, runs)
        having, lacking = runs.partition { |run| run.labels.key?(key) }
        return if lacking.empty?
        # Rails Ruby Bench leaves out a variable that is not set.
        return if key.start_with?("env-") && having.any?

        labels = lacking.fetch(0).labels
        raise InputError.new("there is no `#{key}` to group by",
          at: Location.new(file: labels.fetch("file")), hint: Config::Wording.choices(key, labels.keys))
      end

      #: (Array[Observation]) -> Array[String]
      def usual_keys(runs)
        return [] if @named

        telling = RrbFile::USUAL_KEYS.select { |key| differ?(runs, key) }
        telling.empty? ? RrbFile::USUAL_KEYS.first(1) : telling
      end

      #: (Array[Observation], String) -> bool
      def differ?(runs, key) = runs.map { |run| run.labels[key] }.uniq.size > 1

      #: () -> bool
      def by_place? = @keys.any? && (@keys - PLACE_KEYS).empty?

      # Where files or folders are the variants, what the tool compared within each is the work.
      #: (Array[Observation]) -> Array[Observation]
      def with_names_as_workloads(runs)
        names_differ = runs.uniq(&:name).size > 1
        runs.map do |run|
          next run unless run.named?
          next run.with(workload: run.name) unless run.workload

          names_differ ? run.with(workload: "#{run.workload}: #{run.name}") : run
        end
      end

      # Where every variant has had each value of another setting, each value is other work.
      #: (Array[Observation]) -> Array[Observation]
      def with_crossed_keys_as_workloads(runs)
        keys = Pools.new(runs).crossed_keys
        return runs if keys.empty?

        runs.map do |run|
          settings = keys.map { |key| "#{key}=#{run.labels[key]}" }
          run.with(workload: name_of([run.workload, *settings].compact))
        end
      end

      #: (Array[Observation]) -> Array[Observation]
      def with_variant_names(runs)
        names = {} #: Hash[Array[String], String]
        runs.map do |run|
          values = telling_values(run)
          names[values] ||= Config::Name.free(name_of(values), names.values)
          workload = run.workload unless run.workload == ""
          run.with(name: names.fetch(values), workload:)
        end
      end

      #: (Observation) -> Array[String]
      def telling_values(run)
        return [run.name] if @keys.empty?

        @keys.map { |key| run.labels[key].to_s }
      end

      #: (Array[String]) -> String
      def name_of(values)
        name = values.map { |value| value.empty? ? "(none)" : value }.join(",")
        name[0, MAX_NAME_LENGTH].to_s
      end
    end
  end
end
