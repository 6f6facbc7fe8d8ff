# frozen_string_literal: true

module Railgauge
  module Config
    # One axis of a matrix: a variant key, and its levels by name.
    class Axis
      # The keys of a variant whose value is a map.
      MAPS = %w[env gc server].freeze #: Array[String]
      # The keys of a build, with the one that says most about it first.
      TELLING_BUILD_KEYS = %w[patch ref source].freeze #: Array[String]
      SOURCE_ENDING = /\.(patch|diff|git|tar\..*)\z/ #: Regexp

      # As written, such as `malloc` or `gc.heap_growth_factor`.
      attr_reader :key #: String
      attr_reader :levels #: Hash[String, Node]

      #: (String, Node) -> void
      def initialize(key, node)
        @key = key
        field = Field.new(node, key)
        check_key(field)
        @levels = levels_by_name?(node) ? node.entries : name_levels(field.list)
        field.refuse("#{key} has no levels", hint: "list at least one") if levels.empty?
      end

      #: () -> bool
      def varies? = levels.size > 1

      # The name of the level that a field gives, by that name or by its value.
      #: (Field) -> String
      def level_named(field)
        name = levels.keys.find { |level| field.text == level || field.text == levels.fetch(level).text }
        name || field.choice(levels.keys)
      end

      # A variant's entries with one level added. A level that is empty or `default` sets nothing.
      #: (Hash[String, Node], String) -> Hash[String, Node]
      def add_level(entries, level)
        node = levels.fetch(level)
        return entries if node.null? || (node.scalar? && node.text == "default")

        node = Node.map({inner_key => node}, node.location) if dotted?
        earlier = entries[outer_key]
        node = node.with_defaults(earlier.entries) if earlier
        entries.merge({outer_key => node})
      end

      private

      #: () -> bool
      def dotted? = key.include?(".")

      #: () -> String
      def outer_key = key.partition(".").first

      #: () -> String
      def inner_key = key.partition(".").last

      #: (Field) -> void
      def check_key(field)
        Keys::VARIANT.check(outer_key, field)
        return if !dotted? || MAPS.include?(outer_key)

        field.refuse("`#{outer_key}` has no keys of its own", hint: "write `#{outer_key}: [one, other]`")
      end

      # A map is levels by name, unless it is itself a value of this key.
      #: (Node) -> bool
      def levels_by_name?(node)
        return false unless node.map?
        return !node.entries.key?("source") if key == "ruby"

        !MAPS.include?(key) || node.entries.values.none?(&:scalar?)
      end

      # Values that would share a name, and are not the very same, are told apart by their place.
      #: (Array[Field]) -> Hash[String, Node]
      def name_levels(items)
        named = {} #: Hash[String, Node]
        items.each.with_index(1) do |item, place|
          name = name_of(item.node) || place.to_s
          namesake = named[name]
          if namesake && item.node.scalar? && namesake.text == item.node.text
            item.refuse("#{Wording.quote(name)} is listed twice under #{key}", hint: "remove one of them")
          end
          named[namesake ? "#{name} (#{place})" : name] = item.node
        end
        named
      end

      # Nil if the value suggests none, or may be a secret.
      #: (Node) -> String?
      def name_of(node)
        return "default" if node.null?
        return name_of_value(node.text) if node.scalar?

        name_of_build(node) if key == "ruby"
      end

      #: (String) -> String?
      def name_of_value(text)
        shown = Spec.describe(key, text).partition("=").last
        shown unless shown.empty?
      end

      #: (Node) -> String?
      def name_of_build(node)
        telling = TELLING_BUILD_KEYS.filter_map { |build_key| node[build_key] }.find(&:scalar?)
        File.basename(telling.text).sub(SOURCE_ENDING, "") if telling
      end
    end
  end
end
