# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What waits in a program. All is zero in one that has no thread or exit hook of its own.
    class WaitingWork < Reading
      defaults items: 0, timers: 0, kept: nil

      # In queues and pools, and threads that have not finished.
      attr_reader :items #: Integer
      # Sleeping threads and exit hooks.
      attr_reader :timers #: Integer
      # The elements of all Arrays and Hashes. They are counted only beside a timer that will not be fired.
      attr_reader :kept #: Integer?

      #: (Array[WaitingWork]) -> WaitingWork
      def self.sum(parts)
        kept = parts.filter_map(&:kept)
        new(items: parts.sum(&:items), timers: parts.sum(&:timers), kept: (kept.sum if kept.size == parts.size))
      end
    end
  end
end
