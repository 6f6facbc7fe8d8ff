# frozen_string_literal: true

module Railgauge
  module Work
    # One place in an action's work at which every run of a variant has deviated, and the evidence for it.
    class Suspicion < Value
      # Noise falls on all runs alike. That so many deviations are all the variant's has a chance under 1 in 4,000.
      MANY = 10 #: Integer
      # How many more it takes for each line of the place that was noise just once.
      PER_RARITY = 3 #: Integer
      # In this many runs, the same deviation at the same step is no chance.
      REPEATS = 3 #: Integer

      attr_reader :action #: String
      attr_reader :place #: String
      # For each run of the variant, by the index of the step.
      attr_reader :runs #: Array[Hash[Integer, Noise::Deviation]]
      attr_reader :rarities #: Integer

      #: () -> String
      def kind = Layout.kind_of(place)

      # With `final`, no further run will be made.
      #: (final: bool) -> bool
      def sure?(final:)
        return false if runs.size < 2
        return true if runs.sum(&:size) >= MANY + PER_RARITY * rarities

        (final || runs.size >= REPEATS) && !repeated_step.nil?
      end

      # The step to show.
      #: () -> Integer
      def step = repeated_step || runs.fetch(0).keys.min.to_i

      private

      #: () -> Integer?
      def repeated_step
        runs.fetch(0).keys.sort.find do |index|
          first, *others = runs.map { |run| run[index]&.positions.to_a }
          first.to_a.intersection(*others).any?
        end
      end
    end
  end
end
