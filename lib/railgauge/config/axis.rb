# frozen_string_literal: true

module Railgauge
  module Config
    # One axis of a matrix: a variant key, and its levels by name.
    class Axis
      MAPS = %w[env gc server].freeze #: Array[String]

      # As written, such as `malloc` or `gc.heap_growth_factor`.
      attr_reader :key #: String
      attr_reader :levels #: Hash[String, Node]

      #: (String, Node) -> void
      def initialize(key, node)
        @key = key
        field = Field.new(node, key)
        Keys::VARIANT.check(outer, field)
        field.refuse("`#{outer}` has no keys of its own", hint: "write `#{outer}: [one, other]`") if inner && !MAPS.include?(outer)
        @levels = named?(node) ? node.entries : listed(field)
        field.refuse("#{key} has no levels", hint: "list at least one") if levels.empty?
      end

      # A variant's entries with one level added. A level that is empty or `default` sets nothing.
      #: (Hash[String, Node], String) -> Hash[String, Node]
      def apply(entries, level)
        node = levels.fetch(level)
        return entries if node.kind == :null || (node.kind == :scalar && node.text == "default")

        node = Node.map({inner.to_s => node}, node.location) if inner
        entries.merge({outer => node}) { |_, earlier, later| later.with(entries: earlier.entries.merge(later.entries)) }
      end

      private

      #: () -> String
      def outer = key.partition(".").first

      #: () -> String?
      def inner = (key.partition(".").last if key.include?("."))

      # A map is levels by name, unless it is itself a value of this key.
      #: (Node) -> bool
      def named?(node)
        return false unless node.kind == :map
        return !node.entries.key?("source") if key == "ruby"

        !MAPS.include?(key) || node.entries.values.none? { |value| value.kind == :scalar }
      end

      # Values that would share a name, and are not the very same, are told apart by their place.
      #: (Field) -> Hash[String, Node]
      def listed(field)
        field.list.each_with_index.with_object({}) do |(item, index), found|
          name = label(item.node) || (index + 1).to_s
          item.refuse("#{Wording.quote(name)} is listed twice under #{key}", hint: "remove one of them") if item.node.kind == :scalar && found[name]&.text == item.node.text
          found[found.key?(name) ? "#{name} (#{index + 1})" : name] = item.node
        end
      end

      #: (Node) -> String?
      def label(node)
        return "default" if node.kind == :null
        return Spec.describe(key, node.text).partition("=").last.then { |text| text unless text.empty? } if node.kind == :scalar

        telling = node.entries.values_at("patch", "ref", "source").compact.find { |value| value.kind == :scalar } if key == "ruby"
        File.basename(telling.text).sub(/\.(patch|diff|git|tar\..*)\z/, "") if telling
      end
    end
  end
end
