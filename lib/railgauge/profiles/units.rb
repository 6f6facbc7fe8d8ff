# frozen_string_literal: true

module Railgauge
  module Profiles
    # How each cost is called and written.
    module Units
      LABELS = {
        wall_s: "time", idle_s: "idle", gc_s: "GC", bytes: "bytes", objects: "objects",
        native_bytes: "native bytes", retained_bytes: "retained bytes", retained_objects: "retained objects"
      }.freeze #: Hash[Symbol, String]

      # As Reports::Numbers names them.
      UNITS = {
        wall_s: "s", idle_s: "s", gc_s: "s", bytes: "B", objects: "count",
        native_bytes: "B", retained_bytes: "B", retained_objects: "count"
      }.freeze #: Hash[Symbol, String]

      # The costs that a summary has, and what follows each one's figure.
      SUMMARY_SUFFIXES = {wall_s: "", bytes: "", objects: " objects", gc_s: " of GC"}.freeze #: Hash[Symbol, String]

      #: (Symbol) -> String
      def self.label(cost) = LABELS.fetch(cost)

      #: (Symbol) -> String
      def self.of(cost) = UNITS.fetch(cost)

      #: (Symbol, Float, ?signed: bool) -> String
      def self.text(cost, value, signed: false)
        return "0" if value.zero?

        quantity = Reports::Numbers.quantity(value, of(cost))
        (signed && value.positive?) ? "+#{quantity}" : quantity
      end

      # Such as "1.2 ms, 40 kB and 300 objects".
      #: (Costs::t, ?signed: bool) -> String
      def self.summary(costs, signed: false)
        phrases = SUMMARY_SUFFIXES.filter_map do |cost, suffix|
          value = costs.fetch(cost, 0.0)
          "#{text(cost, value, signed:)}#{suffix}" unless value.zero?
        end
        last = phrases.pop
        return "nothing measurable" unless last

        phrases.empty? ? last : "#{phrases.join(", ")} and #{last}"
      end
    end
  end
end
