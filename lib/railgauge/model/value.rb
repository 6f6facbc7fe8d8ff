# frozen_string_literal: true

module Railgauge
  # A frozen record whose fields are its `attr_reader`s. Ruby 3.1 has no Data, and a Struct's fields carry no types.
  class Value
    # @rbs self.@fields: Array[Symbol]

    # Values for the fields that `new` may be called without.
    DEFAULTS = {}.freeze #: Hash[Symbol, untyped]

    #: () -> Array[Symbol]
    def self.fields = @fields ||= []

    #: (*Symbol) -> Array[Symbol]
    def self.attr_reader(*names)
      fields.concat(names)
      super
    end

    #: (**untyped) -> void
    def initialize(**given)
      values = self.class.const_get(:DEFAULTS).merge(given)
      wrong = (values.keys - self.class.fields) + (self.class.fields - values.keys)
      raise ArgumentError, "#{self.class}: missing or unknown #{wrong.join(", ")}" unless wrong.empty?

      values.each { |name, value| instance_variable_set(:"@#{name}", value) }
      freeze
    end

    #: (**untyped) -> instance
    def with(**changes) = self.class.new(**to_h, **changes)

    #: () -> Hash[Symbol, untyped]
    def to_h = self.class.fields.to_h { |name| [name, instance_variable_get(:"@#{name}")] }

    #: (untyped) -> bool
    def ==(other) = other.instance_of?(self.class) && to_h == other.to_h
    alias_method :eql?, :==

    #: () -> Integer
    def hash = to_h.hash
  end
end
