# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # One process's `GC.stat`, and its JIT's own counters.
    class VmStats < Reading
      defaults gc: {}, jit: {}

      attr_reader :gc #: Hash[String, (Integer | Float)?]
      attr_reader :jit #: Hash[String, (Integer | Float)?]

      # By the names that a trial stores: "gc.KEY" and "jit.KEY".
      #: () -> Hash[String, Float]
      def counters = prefixed("gc", gc).merge(prefixed("jit", jit))

      private

      #: (String, Hash[String, (Integer | Float)?]) -> Hash[String, Float]
      def prefixed(prefix, stats) = stats.compact.to_h { |name, count| ["#{prefix}.#{name}", count.to_f] }
    end
  end
end
