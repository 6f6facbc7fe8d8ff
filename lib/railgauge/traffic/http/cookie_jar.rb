# frozen_string_literal: true

require "time"

module Railgauge
  module Traffic
    module Http
      Extension.load

      # One user's cookies. Domain and Secure are ignored, since every request goes to the one app over plain loopback.
      # A cookie lasts until the app deletes it: expiry by the clock would come at a different step for each variant.
      class CookieJar
        PATH = %r{;\s*path\s*=\s*(/[^;]*)}i #: Regexp
        MAX_AGE = /;\s*max-age\s*=\s*(-?\d+)/i #: Regexp
        EXPIRES = /;\s*expires\s*=([^;]*)/i #: Regexp

        # Each `name=value` by name, under its path. The longest path comes first, as it does in the header.
        # @rbs @cookies_by_path: Hash[String, Hash[String, String]]
        # @rbs @last_pair: String? -- the very String that the jar holds, of the last cookie set with a path
        # @rbs @last_attributes: String -- from their semicolon on
        # @rbs @only_pair: String? -- most apps set one cookie for the whole site

        #: () -> void
        def initialize
          @cookies_by_path = {}
          @last_pair = @only_pair = nil
          @last_attributes = ""
        end

        # Takes the cookies of a response's head. Rails sets its session cookie on every response, with a new value
        # and the attributes that it had before, and those need not be parsed again.
        #: (String, String) -> void
        def store(head, request_path)
          last_pair = @last_pair
          return if last_pair && RailgaugeHttp.renew_cookie(head, last_pair, @last_attributes)

          lines = RailgaugeHttp.header(head, "set-cookie")
          return unless lines

          lines.each_line(chomp: true) { |line| store_line(line, request_path) }
          @only_pair = only_pair
        end

        # The value of the Cookie header, if there is anything to send. The next `store` may change it in place.
        #: (String) -> String?
        def header(request_path) = @only_pair || join_pairs(request_path)

        #: () -> Array[String]
        def values
          pairs = @cookies_by_path.values.flat_map(&:values)
          pairs.map { |pair| pair.partition("=").last }
        end

        private

        #: () -> String?
        def only_pair
          site_wide = @cookies_by_path["/"]
          site_wide.values.first if site_wide && site_wide.size == 1 && @cookies_by_path.size == 1
        end

        #: (String) -> String?
        def join_pairs(request_path)
          pairs = [] #: Array[String]
          @cookies_by_path.each { |path, cookies| pairs.concat(cookies.values) if covers?(path, request_path) }
          (pairs.size > 1) ? pairs.join("; ") : pairs.first
        end

        #: (String, String) -> void
        def store_line(line, request_path)
          pair, semicolon, rest = line.partition(";")
          name, equals_sign, _value = pair.partition("=")
          return if name.empty? || equals_sign.empty?

          attributes = semicolon + rest
          path = attributes[PATH, 1]&.rstrip
          cookies = cookies_under(path || default_path(request_path))
          @last_pair = nil
          return cookies.delete(name) if deleted?(attributes)

          cookies[name.freeze] = pair
          @last_pair = pair if path
          @last_attributes = attributes
        end

        #: (String) -> Hash[String, String]
        def cookies_under(path)
          add_path(path) unless @cookies_by_path.key?(path)
          @cookies_by_path.fetch(path)
        end

        #: (String) -> void
        def add_path(new_path)
          @cookies_by_path[new_path] = {}
          @cookies_by_path = @cookies_by_path.sort_by { |path, _cookies| [-path.length, path] }.to_h
        end

        # A cookie with no Path belongs to the folder of the request that set it.
        #: (String) -> String
        def default_path(request_path) = request_path[%r{\A(/.+)/}, 1] || "/"

        #: (String) -> bool
        def deleted?(attributes)
          max_age = attributes[MAX_AGE, 1]
          return max_age.to_i <= 0 if max_age

          expires = attributes[EXPIRES, 1]
          expires ? past?(expires) : false
        end

        # Parsing a date is slow, and a later year settles it.
        #: (String) -> bool
        def past?(date)
          now = Time.now.utc
          year = date[/\b\d{4}\b/].to_i
          year <= now.year && Time.parse(date) <= now
        rescue ArgumentError
          false
        end

        # `/admin` covers `/admin/users`, but not `/administer`.
        #: (String, String) -> bool
        def covers?(path, request_path)
          return false unless request_path.start_with?(path)

          path.end_with?("/") || request_path.length == path.length || request_path[path.length] == "/"
        end
      end
    end
  end
end
