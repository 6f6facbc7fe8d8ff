# frozen_string_literal: true

module RailgaugeProbe
  # Adds up what strings, arrays and hashes hold outside their slots. It goes by their lengths, which grow evenly,
  # while the room that they reserve doubles now and then. It walks the whole heap, so it is never asked in a timed
  # span.
  module Contents
    # Of a slot, before the contents that are embedded in it.
    HEADER_BYTES = 16
    ELEMENT_BYTES = 8
    # A key, a value and a hash code, with their share of the index.
    ENTRY_BYTES = 32

    def self.report
      return {} unless RUBY_ENGINE == "ruby"

      strings = total(String, :bytesize, 1)
      arrays = total(Array, :length, ELEMENT_BYTES)
      hashes = total(Hash, :length, ENTRY_BYTES)
      {"bytes" => strings + arrays + hashes}
    end

    def self.total(kind, measure, unit_bytes)
      embedded = largest_slot_bytes - HEADER_BYTES
      # A subclass may have a method of that name that does something else, such as loading records.
      length = kind.instance_method(measure)
      sum = 0
      ObjectSpace.each_object(kind) do |object|
        bytes = call(length, object) * unit_bytes
        sum += bytes if bytes > embedded
      end
      sum
    end

    if UnboundMethod.method_defined?(:bind_call)
      def self.call(method, object)
        method.bind_call(object)
      end
    else
      def self.call(method, object)
        method.bind(object).call
      end
    end

    # Where Ruby does not count objects by pool, each is taken to have the smallest slot, and the rest is contents.
    def self.largest_slot_bytes
      counted = Heap.pools(Collector.stat).select { |_bytes, _slots, live| live }
      counted.map(&:first).max || Heap.slot_bytes
    end
    private_class_method :total, :call, :largest_slot_bytes
  end
end
