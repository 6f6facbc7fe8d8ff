# frozen_string_literal: true

module Railgauge
  module Work
    # Looks through the replies of a round for steps that the known noise does not explain, within a limit of time.
    class Screening
      # This many are enough to look into.
      MOST_LEADS = 12 #: Integer
      # So many are compared however long that takes.
      FEWEST_COMPARED = 2 #: Integer
      # The golden ratio's multiples spread evenly, however few are taken.
      GOLDEN_RATIO = 0.6180339887498949 #: Float

      # @rbs @baseline: Transcript
      # @rbs @variant: Transcript
      # @rbs @reader: Reader
      # @rbs @noise: Hash[String, Noise::Model]

      # How far apart the sizes of the same step's runs are. An error page or a skipped write stands out by it.
      #: (Array[Deed]) -> Integer
      def self.gap(deeds)
        sizes = deeds.map { |deed| deed.size + (deed.effects&.bulk || 0) }
        sizes.max.to_i - sizes.min.to_i
      end

      # A key that sorts steps so that the first few come from all over the series.
      #: (Integer) -> Float
      def self.scattered(index) = index * GOLDEN_RATIO % 1

      #: (Transcript, Transcript, masks: Masks, noise: Hash[String, Noise::Model]) -> void
      def initialize(baseline, variant, masks:, noise:)
        @baseline = baseline
        @variant = variant
        @reader = Reader.new(masks, baseline:, variant:)
        @noise = noise
      end

      # The indexes of the steps in doubt, in order.
      #: (seconds: Float) -> Array[Integer]
      def leads(seconds:)
        deadline = System::Clock.now + seconds
        found = [] #: Array[Integer]
        unlike_steps.each_with_index do |index, compared|
          break if found.size >= MOST_LEADS || (compared >= FEWEST_COMPARED && System::Clock.now > deadline)

          found << index if deviates?(deeds_at(index))
        end
        found.sort
      end

      private

      #: (Integer) -> [Deed, Deed]
      def deeds_at(index) = [@baseline.deeds.fetch(index), @variant.deeds.fetch(index)]

      #: () -> Array[Integer]
      def unlike_steps
        unlike = @baseline.deeds.each_index.reject do |index|
          usual, deed = deeds_at(index)
          usual.same?(deed)
        end
        unlike.sort_by { |index| Screening.scattered(index) - Screening.gap(deeds_at(index)) }
      end

      #: ([Deed, Deed]) -> bool
      def deviates?(deeds)
        usual, deed = deeds
        return false if @reader.plainly_alike?(usual, deed)

        layouts = @reader.layouts([usual, deed])
        @noise.fetch(usual.action) { Noise::Model.new }.deviations(layouts.first(1), layouts.fetch(1)).any?
      end
    end
  end
end
