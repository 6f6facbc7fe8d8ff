# frozen_string_literal: true

module Railgauge
  module Importers
    # Finds readings of zero where a real one cannot be, which a clock gives if it is too coarse for the work.
    # hyperfine gives them when it takes off the time of starting a shell.
    class ZeroReadings
      # No work takes no time or memory, or has no rate.
      UNITS = %w[s 1/s B].freeze #: Array[String]
      HINT = "do more work in each run, or record more digits; give hyperfine --shell=none" #: String

      # @rbs @pools: Array[Array[Observation]]

      # The observations are named after their variants.
      #: (Array[Observation]) -> void
      def initialize(observations)
        pools = observations.group_by { |run| [run.workload, run.name] }.values
        @pools = pools.select { |runs| runs.any? { |run| zero?(run) } }
      end

      # Refuses a variant unless most of its runs have a real reading.
      #: () -> void
      def check
        runs = @pools.find { |pool| zeros_in(pool).size * 2 >= pool.size }
        return unless runs

        place = Location.new(file: zeros_in(runs).fetch(0).labels.fetch("file"))
        raise InputError.new("#{describe(runs)}, so it was too small to measure", at: place, hint: HINT)
      end

      # A few zeros leave the direction of a change as it is, but not its size.
      #: () -> Array[Caveat]
      def caveats
        @pools.map do |runs|
          first = runs.fetch(0)
          clause = "#{describe(runs)}, so the size of the change is rough"
          message = "#{clause}. For a closer figure, #{HINT}."
          Caveat.new(code: "zero_readings", message:, clause:, workload: first.workload, variant: first.name)
        end
      end

      private

      #: (Array[Observation]) -> String
      def describe(runs)
        first = runs.fetch(0)
        place = " on #{first.workload}" if first.workload
        "#{zeros_in(runs).size} of the #{runs.size} readings of `#{first.name}`#{place} came to 0"
      end

      #: (Array[Observation]) -> Array[Observation]
      def zeros_in(runs) = runs.select { |run| zero?(run) }

      # A reader puts its main metric first.
      #: (Observation) -> bool
      def zero?(run)
        name, reading = run.readings.first
        metric = Metric::TABLE[name.to_s]
        return false if metric.nil? || metric.can_be_zero

        UNITS.include?(metric.unit) && reading.to_f.zero?
      end
    end
  end
end
