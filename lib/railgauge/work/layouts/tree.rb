# frozen_string_literal: true

require "json"

module Railgauge
  module Work
    module Layouts
      # Takes JSON apart. A value's place is the path of keys that leads to it, so their order does not count.
      class Tree
        OPENING = /\A\s*[\[{]/ #: Regexp
        # What is left where a pattern has taken a whole member out.
        STRAY_COMMA = /,\s*(?=[,}\]])|(?<=[{\[])\s*,/ #: Regexp
        MOST_NESTING = 200 #: Integer

        # @rbs @layout: Layout

        # Nil unless it is an object or an array.
        #: (String) -> json
        def self.parse(text)
          JSON.parse(text, max_nesting: MOST_NESTING) if text.match?(OPENING)
        rescue JSON::ParserError
          nil
        end

        # As one line, with the keys of every object in order.
        #: (json) -> String
        def self.line_of(value)
          case value
          when Hash then "{#{value.keys.sort.map { |key| "#{line_of(key)}:#{line_of(value[key])}" }.join(",")}}"
          when Array then "[#{value.map { |item| line_of(item) }.join(",")}]"
          when String then JSON.generate(value.scrub)
          when Float then format("%.12g", value)
          when nil then "null"
          else value.to_s
          end
        end

        #: (Layout) -> void
        def initialize(layout)
          @layout = layout
        end

        # `label` goes before a plain value, so that a sample says what it is.
        #: (json, String, ?String) -> void
        def read(value, place, label = "")
          if value.is_a?(Hash) && !value.empty?
            value.keys.sort.each { |key| read(value[key], "#{place}.#{key.to_s.scrub}", "#{Tree.line_of(key)}:") }
          elsif value.is_a?(Array) && !value.empty?
            read_items(value, place, label)
          else
            @layout.add(place, "#{label}#{Tree.line_of(value)}")
          end
        end

        private

        # The sizes and the keys tell which list or item a value is in.
        #: (Array[json], String, String) -> void
        def read_items(items, place, label)
          @layout.add("#{place} size#{Layout::DETAIL}", "#{label}a list of #{items.size}")
          items.each do |item|
            keys = keys_of(item)
            @layout.add("#{place} keys#{Layout::DETAIL}", "#{label}an item with #{keys.join(", ")}") if keys.any?
            read(item, "#{place}[]", label)
          end
        end

        # Without a script's instance variables, which one side may lack.
        #: (json) -> Array[String]
        def keys_of(item)
          return [] unless item.is_a?(Hash)

          item.keys.map { |key| key.to_s.scrub }.grep_v(/\A@/).sort
        end
      end
    end
  end
end
