# frozen_string_literal: true

require "uri"

module Railgauge
  module Traffic
    # Encodes nested hashes and arrays the way Rails reads them: `post[tags][]=a`.
    module Form
      #: (untyped) -> String
      def self.encode(fields)
        raise InputError, "`form:` and `query:` take a Hash, not #{fields.class}" unless fields.is_a?(Hash)

        fields.flat_map { |name, value| pairs(name.to_s, value) }.join("&")
      end

      # Every value at any depth, as text.
      #: (untyped) -> Array[String]
      def self.values(data)
        case data
        when Hash then values(data.values)
        when Array then data.flat_map { |item| values(item) }
        when nil then []
        else [data.to_s]
        end
      end

      #: (String, untyped) -> Array[String]
      def self.pairs(name, value)
        case value
        when Hash then value.flat_map { |key, inner| pairs("#{name}[#{key}]", inner) }
        when Array then value.flat_map { |inner| pairs("#{name}[]", inner) }
        else ["#{URI.encode_www_form_component(name)}=#{URI.encode_www_form_component(value.to_s)}"]
        end
      end
      private_class_method :pairs
    end
  end
end
