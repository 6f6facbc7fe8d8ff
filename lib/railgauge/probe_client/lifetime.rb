# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What one Ruby process of a command said of itself. Only one that exited in order has counters and stats.
    class Lifetime < Reading
      defaults peak_rss: nil

      attr_reader :proof #: Proof
      attr_reader :peak_rss #: Integer?
      attr_reader :counters #: Counters?
      attr_reader :stats #: VmStats?

      # @rbs override
      def self.stored_fields(object)
        totals = object["totals"]
        counters = Counters.from_stored(totals) if totals
        stats = VmStats.from_stored(totals.fetch("stats")) if totals
        super.merge(proof: Proof.from_stored(object.fetch("proof")), counters:, stats:)
      end
    end
  end
end
