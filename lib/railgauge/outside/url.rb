# frozen_string_literal: true

require "uri"

module Railgauge
  module Outside
    # A URL in parts, which may hold wildcards that Ruby's own URI would refuse.
    class Url < Value
      FORM = %r{\A(?<scheme>https?)://(?:[^/?#]*@)?(?<host>[^/?#\s]+)(?<target>[^#]*)}i #: Regexp
      USUAL_PORTS = {"http" => 80, "https" => 443}.freeze #: Hash[String, Integer]
      NOT_IN_SEGMENT = %r{[^!-~]|[%/?#]} #: Regexp
      NOT_IN_FIELD = /[^!-~]|[%&=+#]/ #: Regexp

      # Such as "https://rates.example", with a port only if it is not the usual one.
      attr_reader :origin #: String
      # These two are decoded. The query is its fields, or Likeness::ANY.
      attr_reader :segments #: Array[String]
      attr_reader :query #: tree

      # Nil unless it is one of the web.
      #: (String) -> Url?
      def self.parse(text)
        parts = FORM.match(text)
        at("#{parts[:scheme]}://#{parts[:host]}", parts[:target].to_s) if parts
      end

      #: (String, String) -> Url
      def self.at(origin, target)
        path, _mark, query = target.b.partition("?")
        segments = path.delete_prefix("/").split("/", -1).map { |segment| Content.decoded(segment) }
        fields = (query == Likeness::ANY) ? Likeness::ANY : Content.form(query)
        new(origin: without_usual_port(System::Utf8.scrubbed(origin).downcase), segments:, query: fields)
      end

      #: (String) -> String
      def self.without_usual_port(origin) = origin.delete_suffix(":#{USUAL_PORTS[origin.partition(":").first]}")
      private_class_method :without_usual_port

      #: () -> bool
      def secure? = origin.start_with?("https:")

      # An IPv6 address is in its brackets.
      #: () -> String
      def host = origin.partition("://").last.sub(/:\d+\z/, "")

      #: () -> Integer
      def port = origin[/:(\d+)\z/, 1]&.to_i || USUAL_PORTS.fetch(origin.partition(":").first)

      # As `allow` takes it.
      #: () -> String
      def address = "#{host}:#{port}"

      #: () -> String
      def to_s
        path = segments.map { |segment| escaped(segment, NOT_IN_SEGMENT) }.join("/")
        ["#{origin}/#{path}", query_text].reject(&:empty?).join("?")
      end

      private

      #: () -> String
      def query_text
        fields = query
        return fields.to_s unless fields.is_a?(Hash)

        pairs = fields.flat_map do |name, value|
          values = value.is_a?(Array) ? value : [value]
          values.map { |one| "#{escaped(name, NOT_IN_FIELD)}=#{escaped(one.to_s, NOT_IN_FIELD)}" }
        end
        pairs.join("&")
      end

      #: (String, Regexp) -> String
      def escaped(text, unsafe) = URI::RFC2396_Parser.new.escape(text, unsafe)
    end
  end
end
