# frozen_string_literal: true

module Railgauge
  module Config
    # A map whose keys have been checked against a table of Keys.
    class Section
      # @rbs @field: Field
      # @rbs @fields: Hash[String, Field]

      #: (Field, Keys) -> void
      def initialize(field, keys)
        @field = field
        @fields = field.entries(example: keys.example).to_h { |key, node| [key, Field.new(node, key)] }
        @fields.each { |key, child| keys.check(key, child) }
      end

      # What errors call it.
      #: () -> String
      def label = @field.label

      #: (String) -> bool
      def key?(key) = @fields.key?(key)

      #: (String) -> Field?
      def [](key) = @fields[key]

      #: (String, hint: String) -> Field
      def fetch(key, hint:) = @fields[key] || refuse("#{label} has no `#{key}`", hint:)

      # What the block makes of a key's field, or nil if the key is not given.
      #: [T] (String) { (Field) -> T } -> T?
      def read(key)
        field = @fields[key]
        yield field if field
      end

      # The field of the first of these keys that is given.
      #: (Array[String]) -> Field?
      def first_of(keys) = keys.filter_map { |key| @fields[key] }.first

      #: (String, hint: String) -> bot
      def refuse(message, hint:) = @field.refuse(message, hint:)

      #: (String, String) -> void
      def refuse_both(key, rival)
        return unless key?(key)

        @fields[rival]&.refuse("#{label} has both `#{key}` and `#{rival}`", hint: "keep one of them")
      end

      # The map's own place is under "", and that of a nested key under "outer.inner".
      #: () -> Hash[String, Location]
      def locations
        locations = {"" => @field.location}
        @fields.each do |key, field|
          locations[key] = field.location
          field.node.entries.each { |inner_key, node| locations[dotted_key(key, inner_key)] = node.location }
        end
        locations
      end

      private

      #: (String, String) -> String
      def dotted_key(key, inner_key)
        name = (key == "gc") ? Settings.gc_name(inner_key) : inner_key
        "#{key}.#{name}"
      end
    end
  end
end
