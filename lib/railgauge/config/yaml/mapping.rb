# frozen_string_literal: true

module Railgauge
  module Config
    module Yaml
      # Turns the keys and values of a YAML map into entries: refuses a repeated key, and applies `<<`.
      class Mapping
        MERGE_KEY = "<<" #: String

        # Keys stay in the order they appear in, since the first variant is the baseline.
        attr_reader :entries #: Hash[String, Node]

        # @rbs @own_keys: Hash[String, Node]

        # The parser gives a key, its value, the next key, and so on.
        #: (Array[Node]) -> void
        def initialize(keys_and_values)
          @entries = {}
          @own_keys = {}
          keys_and_values.each_slice(2) do |pair|
            key = pair.fetch(0)
            value = pair.fetch(1)
            (key.text == MERGE_KEY) ? merge_maps(value) : add_entry(key, value)
          end
        end

        private

        #: (Node, Node) -> void
        def add_entry(key, value)
          if key.list? || key.map?
            refuse(key, "a key must be text, not a #{key.kind}", hint: "look for doubled brackets or braces")
          end
          refuse_duplicate(key)
          @own_keys[key.text] = key
          entries[key.text] = value.with(location: key.location)
        end

        #: (Node) -> void
        def merge_maps(value)
          maps = value.list? ? value.items : [value]
          unless maps.all?(&:map?)
            refuse(value, "`<<` merges only maps", hint: "write `<<: *name` or `<<: [*one, *other]`")
          end
          maps.each { |map| entries.merge!(map.entries) { |_key, earlier, _later| earlier } }
        end

        #: (Node) -> void
        def refuse_duplicate(key)
          earlier = @own_keys[key.text]
          return unless earlier

          lines = "on line #{earlier.location.line} and on line #{key.location.line}"
          refuse(key, "duplicate #{Wording.quote(key.text)}: it is #{lines}", hint: "rename or remove one of them")
        end

        #: (Node, String, hint: String) -> bot
        def refuse(node, message, hint:) = raise(InputError.new(message, at: node.location, hint:))
      end
    end
  end
end
