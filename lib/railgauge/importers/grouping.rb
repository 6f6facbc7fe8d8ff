# frozen_string_literal: true

module Railgauge
  module Importers
    # Sorts runs into variants by their labels.
    class Grouping
      PLACES = %w[file folder].freeze #: Array[String]
      # These differ between runs of Rails Ruby Bench that are alike.
      INCIDENTAL = /\A(file|folder|out_dir|out_file|port_num|ec2 instance id|.* git status)\z/ #: Regexp
      WIDEST_NAME = 200 #: Integer

      # @rbs @observations: Array[Observation]
      # @rbs @keys: Array[String]

      # With no keys, a tool's own names are the variants or, if it has none, the usual keys that tell any runs apart.
      #: (Array[Observation], Array[String]?) -> void
      def initialize(observations, keys)
        @observations = observations
        @keys = keys || usual_keys
        keys&.each { |key| check(key) }
      end

      # Each named after its variant.
      #: () -> Array[Observation]
      def observations
        names = {} #: Hash[Array[String], String]
        by_place = @keys.any? && (@keys - PLACES).empty?
        several = @observations.map(&:name).uniq.size > 1
        @observations.map do |each|
          values = values(each)
          workload = [each.workload, (each.name if by_place && (several || !each.workload) && !each.name.empty?)].compact.join(": ")
          each.with(name: names[values] ||= Config::Name.free(label(values), names.values), workload: (workload unless workload.empty?))
        end
      end

      # Runs that were pooled although their settings differ.
      #: () -> Array[Caveat]
      def caveats
        pools = observations.group_by { |each| [each.workload, each.name] }.values
        keys = pools.flat_map { |pool| pool.flat_map { |each| each.labels.keys }.uniq.select { |key| pool.map { |each| each.labels[key] }.uniq.size > 1 } }.uniq.grep_v(INCIDENTAL)
        return [] if keys.empty?

        [Caveat.new(code: "mixed_cohort", message: "Runs of one variant differ in #{keys.first(6).join(", ")}. If that matters, name it with --by.")]
      end

      private

      #: () -> Array[String]
      def usual_keys
        return [] if @observations.any? { |each| !each.name.empty? }

        telling = RrbFile::USUAL_KEYS.select { |key| @observations.map { |each| each.labels[key] }.uniq.size > 1 }
        telling.empty? ? RrbFile::USUAL_KEYS.first(1) : telling
      end

      #: (String) -> void
      def check(key)
        lacking = @observations.find { |each| !each.labels.key?(key) } or return
        # Rails Ruby Bench leaves out a variable that is not set.
        return if key.start_with?("env-") && @observations.any? { |each| each.labels.key?(key) }

        raise InputError.new("there is no `#{key}` to group by", at: Location.new(file: lacking.labels.fetch("file")), hint: Config::Wording.choices(key, lacking.labels.keys))
      end

      #: (Observation) -> Array[String]
      def values(observation) = @keys.empty? ? [observation.name] : @keys.map { |key| observation.labels[key].to_s }

      #: (Array[String]) -> String
      def label(values) = values.map { |value| value.empty? ? "(none)" : value }.join(",")[0, WIDEST_NAME].to_s
    end
  end
end
