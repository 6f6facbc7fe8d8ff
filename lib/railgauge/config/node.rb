# frozen_string_literal: true

module Railgauge
  module Config
    # Something the user wrote, still as text: only its key can tell whether `off` or `3.10` is a word or a number.
    class Node < Value
      defaults text: "", items: [], entries: {}

      attr_reader :kind #: :null | :scalar | :list | :map
      attr_reader :text #: String
      attr_reader :items #: Array[Node]
      attr_reader :entries #: Hash[String, Node]
      # For a value in a map, where its key is.
      attr_reader :location #: Location

      #: (String, Location) -> Node
      def self.scalar(text, location) = new(kind: :scalar, text:, location:)

      #: (Array[Node], Location) -> Node
      def self.list(items, location) = new(kind: :list, items:, location:)

      #: (Hash[String, Node], Location) -> Node
      def self.map(entries, location) = new(kind: :map, entries:, location:)

      #: () -> bool
      def null? = kind == :null

      #: () -> bool
      def scalar? = kind == :scalar

      #: () -> bool
      def list? = kind == :list

      #: () -> bool
      def map? = kind == :map

      #: (String) -> Node?
      def [](key) = entries[key]

      # These entries win over its own.
      #: (Hash[String, Node]) -> Node
      def with_overrides(overrides) = with(entries: entries.merge(overrides))

      # Its own entries win over these.
      #: (Hash[String, Node]) -> Node
      def with_defaults(defaults) = with(entries: defaults.merge(entries))
    end
  end
end
