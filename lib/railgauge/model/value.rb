# frozen_string_literal: true

module Railgauge
  # A frozen record whose fields are its `attr_reader`s. Ruby 3.1 has no Data, and a Struct's fields carry no types.
  class Value
    # @rbs self.@variables: Hash[Symbol, Symbol]

    # Values for the fields that `new` may be called without.
    DEFAULTS = {}.freeze #: Hash[Symbol, untyped]

    # The instance variable of each field.
    #: () -> Hash[Symbol, Symbol]
    def self.variables = @variables ||= {}

    #: () -> Array[Symbol]
    def self.fields = variables.keys

    #: (*Symbol) -> Array[Symbol]
    def self.attr_reader(*names)
      names.each { |name| variables[name] = :"@#{name}" }
      super
    end

    #: (**untyped) -> void
    def initialize(**given)
      values = self.class.const_get(:DEFAULTS).merge(given)
      variables = self.class.variables
      if values.size != variables.size || given.any? { |name, _| !variables.key?(name) }
        raise ArgumentError, "#{self.class}: missing or unknown #{((values.keys - variables.keys) + (variables.keys - values.keys)).join(", ")}"
      end

      values.each { |name, value| instance_variable_set(variables.fetch(name), value) }
      freeze
    end

    #: (**untyped) -> instance
    def with(**changes) = self.class.new(**to_h.merge!(changes))

    #: () -> Hash[Symbol, untyped]
    def to_h = self.class.variables.transform_values { |variable| instance_variable_get(variable) }

    #: (untyped) -> bool
    def ==(other) = other.instance_of?(self.class) && to_h == other.to_h
    alias_method :eql?, :==

    #: () -> Integer
    def hash = to_h.hash
  end
end
