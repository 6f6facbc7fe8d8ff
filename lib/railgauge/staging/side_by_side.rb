# frozen_string_literal: true

module Railgauge
  module Staging
    # Does the same for several variants at once, where that is mostly waiting for other processes.
    module SideBySide
      # Gives what the block does for each item. When all have ended, it raises the error of the first that has one.
      #: [I, T] (Array[I], ?at_once: Integer) { (I) -> T } -> Array[T]
      def self.map(items, at_once: System::Host.compile_job_count, &block)
        return items.map(&block) if items.size < 2 || at_once < 2

        turns = Thread::SizedQueue.new(at_once)
        threads = items.map { |item| Thread.new { in_turn(turns) { yield item } } }
        threads.map(&:value).map { |value, error| error ? raise(error) : value }
      ensure
        threads&.each(&:kill)&.each(&:join)
      end

      # For the programs of the user's, which take turns where they may reach the same thing beyond their trials.
      #: [T] (Array[Slot]) { (Slot) -> T } -> Hash[Slot, T]
      def self.each_slot(slots, &block)
        apart = slots.all? { |slot| slot.self_contained? }
        values = apart ? map(slots, &block) : slots.map(&block)
        slots.each_with_index.to_h { |slot, index| [slot, values.fetch(index)] }
      end

      #: [T] (Thread::SizedQueue) { () -> T } -> [T?, Exception?]
      def self.in_turn(turns)
        turns.push(true)
        [yield, nil]
      rescue StandardError, ScriptError => error
        [nil, error]
      ensure
        turns.pop unless turns.empty?
      end
      private_class_method :in_turn
    end
  end
end
