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

      #: (String) -> Field?
      def [](key) = @fields[key]

      #: (String, hint: String) -> Field
      def fetch(key, hint:) = @fields[key] || @field.refuse("#{@field.label} has no `#{key}`", hint:)

      #: [T] (String) { (Field) -> T } -> T?
      def read(key)
        field = @fields[key]
        yield field if field
      end

      #: (String, String) -> void
      def refuse_both(one, other)
        return unless @fields.key?(one)

        @fields[other]&.refuse("#{@field.label} has both `#{one}` and `#{other}`", hint: "keep one of them")
      end

      # The map's own place is under "", and that of a nested key under "outer.inner".
      #: () -> Hash[String, Location]
      def locations
        @fields.each_with_object({"" => @field.location}) do |(key, child), found|
          found[key] = child.location
          child.node.entries.each do |inner, node|
            found["#{key}.#{(key == "gc") ? Settings.gc_name(inner) : inner}"] = node.location
          end
        end
      end
    end
  end
end
