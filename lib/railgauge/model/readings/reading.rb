# frozen_string_literal: true

module Railgauge
  # A value that is stored as a plain object, under the names of its fields. What was not read is absent, never zero.
  class Reading < Value
    # Keys that this release does not know are passed over.
    #: (Hash[String, untyped]) -> instance
    def self.from_stored(object) = new(**stored_fields(object))

    # A subclass converts here the fields that hold other readings.
    #: (Hash[String, untyped]) -> Hash[Symbol, top]
    def self.stored_fields(object) = object.compact.transform_keys(&:to_sym).slice(*fields)

    #: () -> json_object
    def to_stored = to_h.compact.to_h { |field, value| [field.to_s, stored_form(value)] }

    private

    #: (untyped) -> json
    def stored_form(value)
      case value
      when Reading then value.to_stored
      when HeapPool then value.to_a
      when Array then value.map { |item| stored_form(item) }
      else value
      end
    end
  end
end
