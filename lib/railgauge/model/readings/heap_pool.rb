# frozen_string_literal: true

module Railgauge
  # The slots of one size in Ruby's heap. It is stored as a list of its fields.
  class HeapPool < Value
    attr_reader :slot_bytes #: Integer
    attr_reader :slots #: Integer
    # Ruby 3.2 does not count these for each pool.
    attr_reader :live_slots #: Integer?

    #: (Array[Integer?]) -> HeapPool
    def self.from_list(list) = new(slot_bytes: list[0], slots: list[1], live_slots: list[2])

    #: () -> Array[Integer?]
    def to_a = [slot_bytes, slots, live_slots]
  end
end
