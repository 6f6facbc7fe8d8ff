# frozen_string_literal: true

require "uri"

module Railgauge
  module Traffic
    # Turns paths and URLs into what goes on a request line, and keeps them on the app's own host.
    module Target
      # Most paths are like this and need no further look.
      PLAIN = %r{\A/(?!/)[\w\-./?=&]*\z} #: Regexp
      URL = %r{\A(?:https?:)?//(?:[^/?#]*@)?(?<authority>[^/?#]*)(?<rest>.*)\z}mi #: Regexp
      ABSOLUTE = %r{\A(/|[a-z][a-z\d+.-]*:)}i #: Regexp
      UNSAFE = %r{[^\w\-.~:/?\[\]@!$&'()*+,;=%]|%(?!\h\h)} #: Regexp
      # URI joins only to a whole URL.
      STAND_IN_ORIGIN = "http://app" #: String

      # The target for a path or URL that a scenario gave.
      #: (Request::argument, host: String) -> String
      def self.parse(path, host:)
        refuse_type(path) unless path.is_a?(String)
        return path if path.ascii_only? && PLAIN.match?(path)
        raise InputError, "a request's path has a line break" if path.b.match?(/[\r\n]/)

        local(path, host:) || refuse_path(path, host:)
      end

      # Where a Location leads from the given target: a path on this host, or else a URL.
      #: (String, from: String, host: String) -> String
      def self.resolve(location, from:, host:)
        return local(location, host:) || location if ABSOLUTE.match?(location.b)

        url = URI.join("#{STAND_IN_ORIGIN}#{from}", escape(location))
        url.to_s.delete_prefix(STAND_IN_ORIGIN)
      rescue URI::Error
        location
      end

      # Escapes that are there already stay as they are, and a fragment is never sent.
      #: (String) -> String
      def self.escape(text)
        without_fragment = text.b.sub(/#.*/m, "")
        escaped = without_fragment.gsub(UNSAFE) { |byte| format("%%%02X", byte.ord) }
        escaped.force_encoding(Encoding::UTF_8)
      end

      #: (String) -> String
      def self.path_of(target) = target.include?("?") ? target.partition("?").first : target

      # For messages: a query, a fragment or a URL's user may hold a secret.
      #: (String) -> String
      def self.shown(reference)
        without_user = escape(reference).sub(%r{//[^/?]*@}, "//")
        without_user.sub(/\?.+/, "?...")
      end

      # The path and query, or nil for anything that is not on this host.
      #: (String, host: String) -> String?
      def self.local(reference, host:)
        url = URL.match(reference.b)
        return local_part_of(url, host:) if url

        escape(reference) if reference.start_with?("/")
      end

      #: (MatchData, host: String) -> String?
      def self.local_part_of(url, host:)
        return unless hostname(url[:authority].to_s) == hostname(host.b)

        rest = url[:rest].to_s
        escape(rest.start_with?("/") ? rest : "/#{rest}")
      end

      #: (String) -> String
      def self.hostname(authority) = authority.sub(/:\d*\z/, "").downcase

      #: (Request::argument) -> bot
      def self.refuse_type(path)
        raise InputError, "a request's path must be a String, not #{path.nil? ? "nil" : path.class}"
      end

      #: (String, host: String) -> bot
      def self.refuse_path(path, host:)
        raise InputError, "the path #{shown(path)} must start with /" unless URL.match?(path.b)

        raise InputError.new(
          "#{shown(path)} is on another host than the app's (#{host})",
          hint: "requests go only to the server that Railgauge started; " \
            'give a path, and set `headers "Host" => ...` if the app needs a name'
        )
      end
      private_class_method :local, :local_part_of, :hostname, :refuse_type, :refuse_path
    end
  end
end
