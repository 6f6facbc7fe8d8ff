# frozen_string_literal: true

module Railgauge
  module Config
    # Turns the keys and values of a YAML map into entries: refuses a repeated key, and applies `<<`.
    module YamlMap
      # Keys stay in the order they appear in, since the first variant is the baseline.
      #: (Array[Node]) -> Hash[String, Node]
      def self.entries(keys_and_values)
        seen = {} #: Hash[String, Location]
        entries = {} #: Hash[String, Node]
        keys_and_values.each_slice(2) do |pair|
          key, value = pair.fetch(0), pair.fetch(1)
          if key.text == "<<"
            merged(value).each { |map| entries.merge!(map.entries) { |_name, earlier, _later| earlier } }
          else
            check_key(key, seen[key.text])
            seen[key.text] = key.location
            entries[key.text] = value.with(location: key.location)
          end
        end
        entries
      end

      #: (Node) -> Array[Node]
      def self.merged(value)
        maps = (value.kind == :list) ? value.items : [value]
        return maps if maps.all? { |map| map.kind == :map }

        raise InputError.new("`<<` merges only maps", at: value.location, hint: "write `<<: *name` or `<<: [*one, *other]`")
      end

      #: (Node, Location?) -> void
      def self.check_key(key, earlier)
        if key.kind == :list || key.kind == :map
          raise InputError.new("a key must be text, not a #{key.kind}", at: key.location,
            hint: "look for doubled brackets or braces")
        end
        return unless earlier

        raise InputError.new("duplicate #{Wording.quote(key.text)}: it is on line #{earlier.line} and on line #{key.location.line}",
          at: key.location, hint: "rename or remove one of them")
      end

      private_class_method :merged, :check_key
    end
  end
end
