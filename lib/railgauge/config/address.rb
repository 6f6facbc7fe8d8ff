# frozen_string_literal: true

require "ipaddr"

module Railgauge
  module Config
    # A server as people write it: `HOST:PORT`, `[::1]:PORT` or a URL. No error quotes it, as it may hold a password.
    class Address
      USUAL_PORTS = {
        "http" => 80, "https" => 443, "ws" => 80, "wss" => 443, "postgres" => 5432, "postgresql" => 5432,
        "mysql" => 3306, "mysql2" => 3306, "trilogy" => 3306, "redis" => 6379, "rediss" => 6379,
        "memcached" => 11_211, "mongodb" => 27_017, "amqp" => 5672, "amqps" => 5671, "smtp" => 25, "smtps" => 465,
        "ldap" => 389, "ldaps" => 636, "ssh" => 22
      }.freeze #: Hash[String, Integer]
      PORTS = (1..65_535) #: Range[Integer]
      SCHEME = %r{\A[a-z][a-z0-9+.-]*(?=://)}i #: Regexp
      HOST_NAME = /\A[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63}){0,126}\.?\z/ #: Regexp
      NUMERIC_HOST = /\A[\d.]+\z|\A\[/ #: Regexp
      EXAMPLES = %(write it like `"localhost:9200"`, `"[::1]:9200"` or `https://api.example`) #: String

      # @rbs @field: Field
      # @rbs @scheme: String?
      # @rbs @authority: String

      #: (Field) -> void
      def initialize(field)
        text = field.text.strip.downcase
        @field = field
        @scheme = text[SCHEME]
        after_scheme = text.delete_prefix("#{@scheme}://")
        with_login = after_scheme[%r{\A[^/?#]*}].to_s
        @authority = with_login.rpartition("@").last
      end

      #: () -> String
      def host_and_port
        refuse("several addresses in one item", hint: "write a list, or repeat --allow") if @authority.match?(/[,\s]/)
        typed_host = @authority[/\A\[[^\]]*\]|\A[^:]*/].to_s
        typed_port = @authority.delete_prefix(typed_host).delete_prefix(":")
        refuse("an IPv6 address with no brackets, or a colon too many") if typed_port.include?(":")

        "#{host(typed_host)}:#{port(typed_port)}"
      end

      private

      #: (String) -> String
      def host(typed)
        refuse("an address with no host") if typed.empty?
        refuse("a wildcard in a host", hint: "name each host") if typed.include?("*")
        refuse("a host that is not ASCII", hint: "write its `xn--` form") unless typed.ascii_only?
        return numeric_host(typed) if typed.match?(NUMERIC_HOST)

        typed.match?(HOST_NAME) ? typed : refuse("an invalid host name")
      end

      # In the one spelling that the kernel gives it.
      #: (String) -> String
      def numeric_host(typed)
        address = IPAddr.new(typed)
        address = address.native if address.ipv4_mapped?
        address.ipv6? ? "[#{address}]" : address.to_s
      rescue IPAddr::Error
        refuse("an invalid IP address")
      end

      #: (String) -> Integer
      def port(typed)
        return USUAL_PORTS[@scheme.to_s] || refuse("an address with no port") if typed.empty?
        return typed.to_i if typed.match?(/\A\d{1,5}\z/) && PORTS.cover?(typed.to_i)

        refuse("a port that is not a number from #{PORTS.begin} to #{PORTS.end}")
      end

      #: (String, ?hint: String) -> bot
      def refuse(fault, hint: EXAMPLES) = @field.refuse("#{@field.label} has #{fault}", hint:)
    end
  end
end
