# frozen_string_literal: true

module Railgauge
  module Analysis
    # One trial's memory over its actions or, for a command, its seconds.
    class MemoryCurve
      attr_reader :trial #: Trial

      #: (Trial) -> void
      def initialize(trial)
        @trial = trial
      end

      #: () -> Float
      def length = trial.memory.last&.fetch("at").to_f

      #: () -> Float
      def size = trial.memory.last&.fetch("pss").to_f

      # Of PSS, between two shares of the length.
      #: (Float, Float) -> Float
      def slope(from, to)
        points = trial.memory.map { |sample| [sample.fetch("at").to_f, sample.fetch("pss").to_f] } #: Array[[Float, Float]]
        inside = points.select { |at, _| at.between?(from * length, to * length) }
        (inside.uniq(&:first).size > 1) ? Stats::Descriptive.slope(inside) : 0.0
      end

      # The change of a field between the first two full collections, which enclose the trial.
      #: (String) -> Float?
      def total(field) = change(field, 0)

      # Its change for each action between the last two, which follow the trial.
      #: (String) -> Float?
      def checked(field) = change(field, 1)&.then { |amount| amount / change("at", 1).to_f }

      # The Ruby heap's change for each action over the second half.
      #: () -> Float?
      def heap_slope
        late = trial.memory.select { |sample| sample["heap"] && sample.fetch("at") >= length / 2 }
        Stats::Descriptive.slope(late.map { |sample| [sample["at"].to_f, sample["heap"].to_f] }) if late.size > 1
      end

      private

      #: (String, Integer) -> Float?
      def change(field, index)
        before, after = trial.collected[index, 2]&.map { |sample| sample[field] }
        (after - before).to_f if before && after
      end
    end
  end
end
