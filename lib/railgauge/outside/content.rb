# frozen_string_literal: true

require "json"

module Railgauge
  module Outside
    # Reads the fields of a query or a body.
    module Content
      JSON_START = /\A\s*[\[{]/n #: Regexp
      FORM_START = /\A[^=&\s<]+=\S*\z/n #: Regexp
      BOUNDARY = /boundary="?([^";]+)/ #: Regexp

      # Its fields, or else its text. Nil for an empty one. Clients often send JSON under another type.
      #: (String, type: String) -> tree
      def self.of(body, type:)
        bytes = body.b
        return if bytes.empty?

        boundary = type.b[BOUNDARY, 1]
        return parts(bytes, boundary) if boundary

        json(bytes) || (form(bytes) if bytes.match?(FORM_START)) || text_or_bytes(bytes)
      end

      # Nil unless it is an object or a list in JSON that can be written again, as 1e999 cannot.
      #: (String) -> tree
      def self.json(bytes)
        text = System::Utf8.labelled(bytes)
        JSON.parse(text).tap { |data| JSON.generate(data) } if bytes.b.match?(JSON_START) && text.valid_encoding?
      rescue JSON::JSONError
        nil
      end

      # A name that comes several times has a list.
      #: (String) -> Hash[String, tree]
      def self.form(text)
        pairs = text.b.tr("+", " ").split("&").reject(&:empty?).map { |pair| pair.partition("=") }
        pairs.group_by { |name, _sign, _value| decoded(name) }.transform_values do |namesakes|
          values = namesakes.map { |_name, _sign, value| decoded(value) } #: Array[tree]
          values.one? ? values.fetch(0) : values
        end
      end

      #: (String) -> String
      def self.decoded(text) = System::Utf8.scrubbed(text.b.gsub(/%\h\h/n) { |code| code.delete("%").hex.chr })

      #: (String) -> bool
      def self.text?(bytes) = System::Utf8.labelled(bytes).valid_encoding? && !bytes.b.include?("\0")

      #: (String) -> String
      def self.text_or_bytes(bytes) = text?(bytes) ? System::Utf8.labelled(bytes) : bytes

      # An uploaded file stands for any.
      #: (String, String) -> Hash[String, tree]
      def self.parts(bytes, boundary)
        fields = {} #: Hash[String, tree]
        bytes.split("--#{boundary}").each do |part|
          head, _blank_line, value = part.partition("\r\n\r\n")
          name = head[/\bname="([^"]*)"/n, 1]
          fields[decoded(name)] = head.include?("filename=") ? Likeness::ANY : text_or_bytes(value.chomp) if name
        end
        fields
      end
      private_class_method :text_or_bytes, :parts
    end
  end
end
