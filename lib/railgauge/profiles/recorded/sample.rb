# frozen_string_literal: true

module Railgauge
  module Profiles
    module Recorded
      # All that was sampled with one stack, not yet scaled to the exact totals.
      class Sample < Value
        # In the order in which the probe lists them.
        TIME_COSTS = %i[wall_s idle_s].freeze #: Array[Symbol]
        MEMORY_COSTS = %i[
          objects slot_bytes malloc_bytes native_bytes gc_s retained_objects retained_bytes
        ].freeze #: Array[Symbol]

        # The number of the stack's innermost node.
        attr_reader :node #: Integer
        attr_reader :costs #: Costs::t

        #: (Integer, Array[Symbol], Array[Float]) -> Sample
        def self.of(node, names, values)
          costs = names.each_with_index.to_h { |name, index| [name, values.fetch(index)] }
          new(node:, costs:)
        end
      end
    end
  end
end
