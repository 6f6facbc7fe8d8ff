# frozen_string_literal: true

module Railgauge
  module Outside
    # Says how far the parts of a call are from those of a pattern. Each answer is a cost, or nil if they do not match.
    class Likeness
      ANY = "*" #: String
      # As the last segment of a path.
      ANY_DEPTH = "**" #: String
      WILDCARD = Regexp.union(ANY, System::Secrets::MASK) #: Regexp
      OTHER_ID = 1 #: Integer
      BY_WILDCARD = 2 #: Integer

      # @rbs @recorded: bool

      # Whether a text fits one with wildcards. Each piece is taken at its first place, so the time is linear.
      #: (String, String) -> bool
      def self.fits?(pattern, text)
        first, *middle = pattern.b.split(WILDCARD, -1)
        last = middle.pop
        bytes = text.b
        return bytes == first.to_s unless first && last
        return false unless bytes.start_with?(first)

        place = first.size
        found = middle.all? { |piece| (start = bytes.index(piece, place)) && (place = start + piece.size) }
        found && bytes.end_with?(last) && place + last.size <= bytes.size
      end

      # A recorded pattern lists every field, and its ids stand for others. A written one lists the fields that matter.
      #: (recorded: bool) -> void
      def initialize(recorded:)
        @recorded = recorded
      end

      RECORDED = new(recorded: true) #: Likeness
      WRITTEN = new(recorded: false) #: Likeness

      #: (Array[String], Array[String]) -> Integer?
      def of_path(pattern, segments)
        deep = pattern.last == ANY_DEPTH
        fixed = deep ? pattern.first(pattern.size - 1) : pattern
        return unless deep ? segments.size >= fixed.size : segments.size == fixed.size

        fixed.each_index.sum(deep ? BY_WILDCARD : 0) do |index|
          wanted, segment = fixed.fetch(index), segments.fetch(index)
          next 0 if wanted == segment

          before = fixed.fetch(index - 1) if index.positive?
          cost = of_text(wanted, segment, id: Parts.id_segment?(wanted, after: before))
          break unless cost

          cost
        end
      end

      # `name` is that of the field which holds them.
      #: (tree, tree, ?String) -> Integer?
      def of_tree(pattern, value, name = "")
        return BY_WILDCARD if pattern == ANY || pattern == System::Secrets::MASK

        case pattern
        when Hash then of_fields(pattern, value) if value.is_a?(Hash)
        when Array then of_list(pattern, value, name) if value.is_a?(Array)
        else of_text(pattern.to_s, value.to_s, id: Parts.id_name?(name)) unless value.is_a?(Hash) || value.is_a?(Array)
        end
      end

      #: (String, String, ?id: bool) -> Integer?
      def of_text(pattern, text, id: false)
        return 0 if pattern == text
        return OTHER_ID if pattern == Parts::ID && Parts.outline(text).include?(Parts::ID)
        return OTHER_ID if id && @recorded && Parts.same_outline?(pattern, text)

        BY_WILDCARD if pattern.b.match?(WILDCARD) && Likeness.fits?(pattern, text)
      end

      #: (Array[Integer?]) -> Integer?
      def total(costs) = costs.all? ? costs.compact.sum : nil

      private

      #: (Hash[String, tree], Hash[String, tree]) -> Integer?
      def of_fields(pattern, fields)
        return unless pattern.each_key.all? { |name| fields.key?(name) }
        return if @recorded && pattern.size != fields.size

        total(pattern.map { |name, wanted| of_tree(wanted, fields[name], name) })
      end

      #: (Array[tree], Array[tree], String) -> Integer?
      def of_list(pattern, items, name)
        return unless pattern.size == items.size

        total(pattern.each_with_index.map { |wanted, index| of_tree(wanted, items[index], name) })
      end
    end
  end
end
