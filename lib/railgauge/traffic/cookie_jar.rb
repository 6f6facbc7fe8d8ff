# frozen_string_literal: true

require "time"

module Railgauge
  module Traffic
    # One user's cookies. Domain and Secure are ignored, since every request goes to the one app over plain loopback.
    # A cookie lasts until the app deletes it: expiry by the clock would come at a different step for each variant.
    class CookieJar
      # Each `name=value` by name, under its path. The longest path comes first, as it does in the header.
      # @rbs @paths: Hash[String, Hash[String, String]]
      # @rbs @renewable: [String, String, String, Hash[String, String]]?

      PATH = /;\s*path\s*=\s*(\/[^;]*)/i #: Regexp
      MAX_AGE = /;\s*max-age\s*=\s*(-?\d+)/i #: Regexp
      EXPIRES = /;\s*expires\s*=([^;]*)/i #: Regexp

      #: () -> void
      def initialize
        @paths = {}
        @renewable = nil
      end

      # Takes Set-Cookie values, one a line.
      #: (String?, String) -> void
      def store(lines, request_path)
        return if lines.nil? || renew(lines)

        lines.each_line(chomp: true) { |line| store_one(line, request_path) }
      end

      #: (String) -> String?
      def header(request_path)
        root = @paths["/"]
        return root.values.first if root&.size == 1 && @paths.size == 1

        pairs = [] #: Array[String]
        @paths.each { |path, cookies| pairs.concat(cookies.values) if covers?(path, request_path) }
        (pairs.size > 1) ? pairs.join("; ") : pairs.first
      end

      #: () -> Array[String]
      def values = @paths.values.flat_map(&:values).map { |pair| pair.partition("=").last }

      private

      # Rails sets its session cookie again on every response, with a new value and the attributes that it had before.
      #: (String) -> bool
      def renew(lines)
        renewable = @renewable or return false
        name, prefix, attributes, cookies = renewable
        pair_end = lines.length - attributes.length
        return false unless lines.start_with?(prefix) && lines.end_with?(attributes) && lines.index(";") == pair_end
        return false if lines.include?("\n")

        cookies[name] = lines[0, pair_end].to_s
        true
      end

      #: (String, String) -> void
      def store_one(line, request_path)
        pair, separator, rest = line.partition(";")
        name, equals, = pair.partition("=")
        return if name.empty? || equals.empty?

        attributes = separator + rest
        path = attributes[PATH, 1]&.rstrip
        cookies = under(path || default_path(request_path))
        return cookies.delete(name) if deleted?(attributes)

        cookies[name.freeze] = pair
        @renewable = [name, "#{name}=", attributes, cookies] if path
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
