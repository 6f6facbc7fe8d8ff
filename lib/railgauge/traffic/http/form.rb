# frozen_string_literal: true

require "uri"

module Railgauge
  module Traffic
    module Http
      # The fields of a form or a query, named the way Rails reads nested hashes and arrays: `post[tags][]=a`.
      # The names are built here since Rack's `build_nested_query` cannot carry files. URI does the encoding.
      class Form
        # Names and values in the order given. A name may repeat.
        attr_reader :fields #: Array[[String, String | Upload]]

        # Every value at any depth, as text.
        #: (Request::argument) -> Array[String]
        def self.values_in(data)
          case data
          when Hash then data.values.flat_map { |value| values_in(value) }
          when Array then data.flat_map { |item| values_in(item) }
          when nil then []
          else [data.to_s]
          end
        end

        #: (Request::argument) -> void
        def initialize(nested)
          raise InputError, "`form:` and `query:` take a Hash, not #{nested.class}" unless nested.is_a?(Hash)

          @fields = []
          nested.each { |name, value| add(name.to_s, value) }
        end

        #: () -> bool
        def files? = fields.any? { |_name, value| value.is_a?(Upload) }

        #: () -> String
        def url_encoded
          raise InputError, "a file can be sent only in `form:`" if files?

          URI.encode_www_form(fields)
        end

        private

        #: (String, Request::argument) -> void
        def add(name, value)
          case value
          when Hash then value.each { |key, inner| add("#{name}[#{key}]", inner) }
          when Array then value.each { |item| add("#{name}[]", item) }
          when Upload then fields << [name, value]
          else fields << [name, value.to_s]
          end
        end
      end
    end
  end
end
