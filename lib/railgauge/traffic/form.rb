# frozen_string_literal: true

require "uri"

module Railgauge
  module Traffic
    # Encodes nested hashes and arrays the way Rails reads them: `post[tags][]=a`.
    module Form
      # Fixed, so that every variant gets the same bytes.
      BOUNDARY = "RailgaugeBoundary7c1f0e5ba94d4c38" #: String

      #: (untyped) -> String
      def self.encode(fields)
        pairs(fields).map do |name, value|
          raise InputError, "a file can be sent only in `form:`" if value.is_a?(Upload)

          "#{URI.encode_www_form_component(name)}=#{URI.encode_www_form_component(value.to_s)}"
        end.join("&")
      end

      #: (untyped) -> bool
      def self.files?(fields) = pairs(fields).any? { |_, value| value.is_a?(Upload) }

      #: (untyped) -> String
      def self.multipart(fields)
        parts = pairs(fields).map do |name, value|
          file = "; filename=\"#{quoted(value.name)}\"\r\nContent-Type: #{value.type}" if value.is_a?(Upload)
          content = (value.is_a?(Upload) ? value.content : value.to_s).b
          raise InputError, "the field #{name} holds the text that separates a form's parts" if content.include?("--#{BOUNDARY}")

          "--#{BOUNDARY}\r\nContent-Disposition: form-data; name=\"#{quoted(name)}\"#{file}\r\n\r\n".b << content << "\r\n"
        end
        parts.join << "--#{BOUNDARY}--\r\n"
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

      #: (untyped) -> Array[[String, untyped]]
      def self.pairs(fields)
        raise InputError, "`form:` and `query:` take a Hash, not #{fields.class}" unless fields.is_a?(Hash)

        fields.flat_map { |name, value| flatten(name.to_s, value) }
      end

      #: (String, untyped) -> Array[[String, untyped]]
      def self.flatten(name, value)
        case value
        when Hash then value.flat_map { |key, inner| flatten("#{name}[#{key}]", inner) }
        when Array then value.flat_map { |inner| flatten("#{name}[]", inner) }
        else [[name, value]]
        end
      end

      # As browsers do.
      #: (String) -> String
      def self.quoted(text) = text.gsub(/["\r\n]/) { |character| format("%%%02X", character.ord) }
      private_class_method :pairs, :flatten, :quoted
    end
  end
end
