# frozen_string_literal: true

module Railgauge
  module Profiles
    # The names of the costs, and sums of them. A cost that is absent from a hash counts as zero.
    module Costs
      # @rbs!
      #   type t = Hash[Symbol, Float]

      # Those that every format shows, in this order.
      MAIN = %i[wall_s bytes objects gc_s].freeze #: Array[Symbol]
      TIME = %i[wall_s idle_s].freeze #: Array[Symbol]
      MEMORY = %i[bytes objects gc_s native_bytes].freeze #: Array[Symbol]
      RETAINED = %i[retained_bytes retained_objects].freeze #: Array[Symbol]

      # The costs that these recordings give, with the main ones first.
      #: (time: bool, memory: bool, retained: bool) -> Array[Symbol]
      def self.measured(time:, memory:, retained:)
        names = [] #: Array[Symbol]
        names += TIME if time
        names += MEMORY if memory
        names += RETAINED if memory && retained
        (MAIN & names) | names
      end

      # A new sum, to add to.
      #: () -> Costs::t
      def self.zero = {}

      # Changes `sum` in place, since a large profile adds millions of times.
      #: (Costs::t, Costs::t, ?Float) -> Costs::t
      def self.add(sum, more, factor = 1.0)
        more.each { |cost, value| sum[cost] = sum.fetch(cost, 0.0) + value * factor }
        sum
      end

      # Adds to the sum that a table has under a key.
      #: [Key] (Hash[Key, Costs::t], Key, Costs::t, ?Float) -> void
      def self.add_under(table, key, more, factor = 1.0)
        table[key] ||= zero
        add(table.fetch(key), more, factor)
      end

      #: (Array[Costs::t]) -> Costs::t
      def self.sum(parts) = parts.each_with_object(zero) { |part, sum| add(sum, part) }

      # Costs of one unit as one figure, such as time with the GC's.
      #: (Costs::t, Array[Symbol]) -> Float
      def self.combined(costs, names) = costs.slice(*names).values.sum(0.0)
    end
  end
end
