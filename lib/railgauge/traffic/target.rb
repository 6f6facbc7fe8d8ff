# frozen_string_literal: true

require "uri"

module Railgauge
  module Traffic
    # Turns paths and URLs into what goes on a request line, and keeps them on the app's own host.
    module Target
      # Most paths are like this and need no further look.
      PLAIN = %r{\A/(?!/)[\w\-./?=&]*\z} #: Regexp
      URL = %r{\A(?:https?:)?//(?:[^/?#]*@)?([^/?#]*)(.*)\z}mi #: Regexp
      UNSAFE = %r{[^\w\-.~:/?\[\]@!$&'()*+,;=%]|%(?!\h\h)} #: Regexp

      #: (untyped, host: String) -> String
      def self.parse(path, host:)
        raise InputError, "a request's path must be a String, not #{path.nil? ? "nil" : path.class}" unless path.is_a?(String)
        return path if path.ascii_only? && PLAIN.match?(path)
        raise InputError, "a request's path has a line break" if path.b.match?(/[\r\n]/)

        local(path, host:) || refuse(path, host)
      end

      # The path and query, or nil for anything that is not on this host.
      #: (String, host: String) -> String?
      def self.local(reference, host:)
        url = URL.match(reference.b)
        return reference.start_with?("/") ? escape(reference) : nil unless url
        return unless hostname(url[1].to_s) == hostname(host.b)

        rest = url[2].to_s
        escape(rest.start_with?("/") ? rest : "/#{rest}")
      end

      # Where a Location leads from the given target: a path on this host, or else a URL.
      #: (String, from: String, host: String) -> String
      def self.resolve(location, from:, host:)
        return local(location, host:) || location if location.b.match?(%r{\A(/|[a-z][a-z\d+.-]*:)}i)

        URI.join("http://app#{from}", escape(location)).to_s.delete_prefix("http://app")
      rescue URI::Error
        location
      end

      # Escapes that are there already stay as they are, and a fragment is never sent.
      #: (String) -> String
      def self.escape(text)
        text.b.sub(/#.*/m, "").gsub(UNSAFE) { |byte| format("%%%02X", byte.ord) }.force_encoding(Encoding::UTF_8)
      end

      #: (String) -> String
      def self.path_of(target) = target.include?("?") ? target.partition("?").first : target

      # For messages: a query, a fragment or a URL's user may hold a secret.
      #: (String) -> String
      def self.shown(reference) = escape(reference).sub(%r{//[^/?]*@}, "//").sub(/\?.+/, "?...")

      #: (String) -> String
      def self.hostname(authority) = authority.sub(/:\d*\z/, "").downcase

      #: (String, String) -> bot
      def self.refuse(path, host)
        raise InputError.new("the path #{shown(path)} must start with /") unless URL.match?(path.b)

        raise InputError.new("#{shown(path)} is on another host than the app's (#{host})",
          hint: 'requests go only to the server that Railgauge started; give a path, and set `headers "Host" => ...` if the app needs a name')
      end
      private_class_method :hostname, :refuse
    end
  end
end
