# frozen_string_literal: true

module Railgauge
  module Outside
    module Recording
      # Makes one pattern of two that the same code has produced, with a wildcard wherever a value has varied.
      class Widening
        # In a query of GraphQL or a body in XML.
        VALUE_IN_TEXT = /(?<=: ")[^"]*(?=")|(?<=:")[^"]*(?=")|(?<=>)[^<>]+(?=<)|#{Parts::NUMBER}/ #: Regexp

        # @rbs @keeps_pages: bool

        # With `keeps_pages`, another page is another call.
        #: (keeps_pages: bool) -> void
        def initialize(keeps_pages:)
          @keeps_pages = keeps_pages
        end

        # Nil if they are different calls: by their service, their fields, their operation or much of their path.
        #: (Pattern, Pattern, segments: Integer) -> Pattern?
        def of(one, other, segments:)
          url, other_url = one.url, other.url
          return unless url.is_a?(Url) && other_url.is_a?(Url) && url.origin == other_url.origin
          return unless one.verb == other.verb && one.operation == other.operation

          catch(:different) do
            path = of_path(url.segments, other_url.segments, most: segments)
            wide_url = url.with(segments: path, query: of_tree(url.query, other_url.query, ""))
            one.with(url: wide_url, content: of_tree(one.content, other.content, ""))
          end
        end

        private

        #: (Array[String], Array[String], most: Integer) -> Array[String]
        def of_path(one, other, most:)
          throw :different unless one.size == other.size

          varied = one.each_index.reject do |index|
            Likeness::RECORDED.of_path(one.first(index + 1), [*one.first(index), other.fetch(index)])
          end
          throw :different if varied.size > most

          one.each_with_index.map { |segment, index| varied.include?(index) ? Likeness::ANY : segment }
        end

        #: (tree, tree, String) -> tree
        def of_tree(one, other, name)
          return one if Likeness::RECORDED.of_tree(one, other, name)
          return of_fields(one, other) if one.is_a?(Hash) && other.is_a?(Hash)

          throw :different if @keeps_pages && Parts.paging_name?(name)
          return of_document(one, other) if Parts.operation?(name, one) || (name.empty? && one.to_s.start_with?("<"))
          return Likeness::ANY unless one.is_a?(Array) && other.is_a?(Array) && one.size == other.size

          one.each_with_index.map { |item, index| of_tree(item, other[index], name) }
        end

        # Its values may vary, and its structure is the operation.
        #: (tree, tree) -> String
        def of_document(one, other)
          structures = [one, other].map { |text| text.to_s.gsub(VALUE_IN_TEXT, Likeness::ANY) }.uniq
          structures.one? ? structures.fetch(0) : throw(:different)
        end

        # Fields may be named after ids.
        #: (Hash[String, tree], Hash[String, tree]) -> tree
        def of_fields(one, other)
          same_names = one.keys.sort == other.keys.sort
          return one.to_h { |name, value| [name, of_tree(value, other[name], name)] } if same_names

          outlines = [one, other].map { |fields| fields.keys.map { |name| Parts.outline(name) }.uniq.sort }
          (outlines.uniq.size == 1) ? Likeness::ANY : throw(:different)
        end
      end
    end
  end
end
