# frozen_string_literal: true

require "time"

module Railgauge
  module Traffic
    # One user's cookies. Domain and Secure are ignored, since every request goes to the one app over plain loopback.
    # A cookie lasts until the app deletes it: expiry by the clock would come at a different step for each variant.
    class CookieJar
      # Each `name=value` by name, under its path. The longest path comes first, as it does in the header.
      # @rbs @paths: Hash[String, Hash[String, String]]

      PATH = /;\s*path\s*=\s*(\/[^;]*)/i #: Regexp
      MAX_AGE = /;\s*max-age\s*=\s*(-?\d+)/i #: Regexp
      EXPIRES = /;\s*expires\s*=([^;]*)/i #: Regexp

      #: () -> void
      def initialize
        @paths = {}
      end

      # Takes Set-Cookie values, one a line.
      #: (String?, String) -> void
      def store(lines, request_path)
        lines&.each_line(chomp: true) { |line| store_one(line, request_path) }
      end

      #: (String) -> String?
      def header(request_path)
        pairs = [] #: Array[String]
        @paths.each { |path, cookies| pairs.concat(cookies.values) if covers?(path, request_path) }
        (pairs.size > 1) ? pairs.join("; ") : pairs.first
      end

      #: () -> Array[String]
      def values = @paths.values.flat_map(&:values).map { |pair| pair.partition("=").last }

      private

      #: (String, String) -> void
      def store_one(line, request_path)
        pair_end = line.index(";") || line.length
        name_end = line.index("=")
        return unless name_end&.between?(1, pair_end)

        # Searching only the attributes spares a scan of a long session value.
        attributes = line[pair_end..].to_s
        cookies = under(attributes[PATH, 1]&.rstrip || default_path(request_path))
        name = line[0, name_end].to_s.strip
        deleted?(attributes) ? cookies.delete(name) : cookies.store(name, line[0, pair_end].to_s)
      end

      #: (String) -> Hash[String, String]
      def under(path)
        @paths = @paths.merge(path => {}).sort_by { |known, _| [-known.length, known] }.to_h unless @paths.key?(path)
        @paths.fetch(path)
      end

      #: (String) -> String
      def default_path(request_path) = request_path[%r{\A(/.+)/}, 1] || "/"

      #: (String) -> bool
      def deleted?(attributes)
        max_age = attributes[MAX_AGE, 1]
        return max_age.to_i <= 0 if max_age

        expires = attributes[EXPIRES, 1]
        !expires.nil? && past?(expires)
      end

      # Parsing a date is slow, and a later year settles it.
      #: (String) -> bool
      def past?(date)
        now = Time.now.utc
        date[/\b\d{4}\b/].to_i <= now.year && Time.parse(date) <= now
      rescue ArgumentError
        false
      end

      #: (String, String) -> bool
      def covers?(path, request_path)
        request_path.start_with?(path) && (path.end_with?("/") || request_path.length == path.length || request_path[path.length] == "/")
      end
    end
  end
end
