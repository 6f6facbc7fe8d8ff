# frozen_string_literal: true

module Railgauge
  module Work
    # What one fresh process tree did for a series of steps.
    class Transcript < Value
      defaults at_boot: Effects.new

      attr_reader :deeds #: Array[Deed]
      # What it did before the first step, which is not compared.
      attr_reader :at_boot #: Effects

      # Each "table.column" of its databases.
      #: () -> Array[String]
      def columns = all_effects.flat_map(&:columns).uniq

      #: () -> Array[String]
      def connections = all_effects.flat_map(&:connections).uniq

      #: () -> bool
      def blind? = all_effects.any?(&:blind)

      #: (Integer) -> Transcript
      def first(count) = with(deeds: deeds.first(count))

      private

      #: () -> Array[Effects]
      def all_effects = [at_boot, *deeds.filter_map(&:effects)]
    end
  end
end
