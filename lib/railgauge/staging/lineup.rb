# frozen_string_literal: true

module Railgauge
  module Staging
    # Runs a step of set-up for several variants at once, unless they could get in each other's way.
    module Lineup
      # What a Rails app may take with its compiler of assets.
      STEP_BYTES = 1536 * 1024 * 1024 #: Integer

      # Gives what the block does for each slot.
      #: [T] (Array[Slot]) { (Slot) -> T } -> Hash[Slot, T]
      def self.results(slots)
        results = slots.to_h { |slot| [slot, nil] } #: Hash[Slot, untyped]
        System::SideBySide.each(slots, at_once: at_once(slots)) { |slot| results[slot] = yield(slot) }
        results
      end

      #: (Array[Slot]) -> Integer
      def self.at_once(slots)
        return 1 unless slots.all?(&:self_contained?)

        cores = System::Host.core_count
        (System::Host.available_memory_bytes&.div(STEP_BYTES) || cores).clamp(1, cores)
      end
      private_class_method :at_once
    end
  end
end
