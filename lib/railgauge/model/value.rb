# frozen_string_literal: true

module Railgauge
  # A frozen record whose fields are its `attr_reader`s. Ruby 3.1 has no Data, and a Struct's fields carry no types.
  class Value
    # @rbs self.@variables: Hash[Symbol, Symbol]
    # @rbs self.@defaults: Hash[Symbol, top]

    # The instance variable of each field.
    #: () -> Hash[Symbol, Symbol]
    def self.variables
      @variables = {} unless defined?(@variables)
      @variables
    end

    #: () -> Array[Symbol]
    def self.fields = variables.keys

    # Declares values for the fields that `new` may be called without. Gives all that are declared.
    #: (**top) -> Hash[Symbol, top]
    def self.defaults(**values)
      @defaults = {} unless defined?(@defaults)
      @defaults.merge!(values)
    end

    #: (Symbol) -> top
    def self.default_of(field) = defaults.fetch(field)

    #: (*Symbol) -> Array[Symbol]
    def self.attr_reader(*names)
      names.each { |name| variables[name] = :"@#{name}" }
      super
    end

    #: (**top) -> void
    def initialize(**given)
      values = self.class.defaults.merge(given)
      variables = self.class.variables
      refuse_fields(values.keys) if values.size != variables.size || given.any? { |name, _| !variables.key?(name) }

      values.each { |name, value| instance_variable_set(variables.fetch(name), value) }
      freeze
    end

    #: (**top) -> instance
    def with(**changes) = self.class.new(**to_h.merge!(changes))

    #: () -> Hash[Symbol, untyped]
    def to_h = self.class.variables.transform_values { |variable| instance_variable_get(variable) }

    #: (untyped) -> bool
    def ==(other) = other.instance_of?(self.class) && to_h == other.to_h
    alias_method :eql?, :==

    #: () -> Integer
    def hash = to_h.hash

    private

    #: (Array[Symbol]) -> bot
    def refuse_fields(given)
      unknown = given - self.class.fields
      missing = self.class.fields - given
      raise ArgumentError, "#{self.class}: missing or unknown #{(unknown + missing).join(", ")}"
    end
  end
end
