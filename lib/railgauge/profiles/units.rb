# frozen_string_literal: true

module Railgauge
  module Profiles
    # How each cost is called and written.
    module Units
      LABELS = {wall_s: "time", bytes: "bytes", objects: "objects", gc_s: "GC", idle_s: "idle", native_bytes: "native bytes", retained_bytes: "retained bytes", retained_objects: "retained objects"}.freeze #: Hash[Symbol, String]

      #: (Symbol) -> String
      def self.of(cost) = {"s" => "s", "bytes" => "B"}.fetch(cost.to_s[/[a-z]+\z/].to_s, "count")

      #: (Symbol, Float, ?signed: bool) -> String
      def self.text(cost, value, signed: false) = value.zero? ? "0" : "#{"+" if signed && value.positive?}#{Reports::Numbers.quantity(value, of(cost))}"

      # Such as "1.2 ms, 40 kB and 300 objects".
      #: (Hash[Symbol, Float], ?signed: bool) -> String
      def self.summary(costs, signed: false)
        words = {wall_s: "", bytes: "", objects: " objects", gc_s: " of GC"}.filter_map { |cost, noun| costs[cost]&.then { |value| "#{text(cost, value, signed:)}#{noun}" unless value.zero? } }
        words.empty? ? "nothing measurable" : words.join(", ").sub(/, (?!.*, )/, " and ")
      end
    end
  end
end
