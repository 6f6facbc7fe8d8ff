# frozen_string_literal: true

require "rack/mock"

module RailgaugeProbe
  module RoutesTask
    # Asks the app for a few pages from within, as someone who is not signed in.
    class Visitor
      MOST_LINKS = 500
      MOST_SIGN_IN_PAGES = 5
      LINK = %r{<a\s[^>]*?href=["'](?:https?://[^/"']+)?(/[^"'?#]*)}
      PASSWORD_FIELD = /<input[^>]+type=["']?password/i
      HOME_ELSEWHERE = %r{\A(https?)://([^/:@]+)(?::\d+)?/?\z}

      # Those that a proxy in front of the app would send.
      attr_reader :headers

      def initialize(headers)
        @headers = headers
        @home = get("/")
        follow_to_canonical_host
      end

      def links_at_home
        body_of(@home).scan(LINK).flatten.first(MOST_LINKS)
      end

      # The first of these pages that asks for a password. The home page may lead to it, or be it.
      def sign_in_page(paths)
        turned_to = @home && @home.location.to_s[%r{\A(?:https?://[^/]+)?(/[^?#]*)}, 1]
        [*paths.first(MOST_SIGN_IN_PAGES), turned_to, "/"].compact.uniq.each do |path|
          html = body_of(get(path))
          return {"path" => path, "html" => html} if html =~ PASSWORD_FIELD
        end
        nil
      end

      private

      def follow_to_canonical_host
        match = @home && HOME_ELSEWHERE.match(@home.location.to_s)
        return unless match

        @headers = headers.merge("Host" => match[2])
        @headers["X-Forwarded-Proto"] = "https" if match[1] == "https"
        @home = get("/")
      end

      # Nil if the app raises, which the try of that page will show.
      def get(path)
        env = {
          "HTTP_HOST" => headers["Host"] || "localhost",
          "HTTP_X_FORWARDED_PROTO" => headers["X-Forwarded-Proto"] || "http",
          "HTTP_ACCEPT" => "text/html,*/*;q=0.8",
          "HTTP_USER_AGENT" => "Mozilla/5.0 (compatible; Railgauge)",
          "REMOTE_ADDR" => "127.0.0.1"
        }
        Rack::MockRequest.new(Rails.application).get(path, env)
      rescue
        nil
      end

      def body_of(response)
        (response && response.ok?) ? response.body.b : ""
      end
    end
  end
end
