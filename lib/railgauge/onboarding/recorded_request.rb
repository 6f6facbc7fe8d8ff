# frozen_string_literal: true

require "json"
require "uri"

module Railgauge
  module Onboarding
    # One entry of a HAR file, as a line of a scenario that holds nothing secret.
    class RecordedRequest
      PASSWORD_VARIABLE = "RAILGAUGE_PASSWORD" #: String
      PASSWORD = /pass(?:word|wd|phrase|code)?(?![a-z])|pwd/i #: Regexp
      # The client supplies the first two afresh.
      DROPPED = /\A(authenticity_token|utf8|_)\z|token|secret|api_?key|\bkey\b|signature|session_?id|cookie|authorization|otp|card_?number|cvc|cvv|csrf|jwt/i #: Regexp
      ASSET_TYPES = %w[image stylesheet script font media manifest websocket eventsource preflight ping].freeze #: Array[String]
      ASSET = %r{\A/(assets|packs|vite[\w-]*|cable|rails/active_storage|mini-profiler-resources)(/|\z)|\.(m?js|css|map|png|jpe?g|gif|svg|ico|webp|avif|woff2?|ttf|otf|eot|mp[34]|webm|webmanifest)\z}i #: Regexp
      ASSET_MIME = %r{\A(image|font|audio|video)/|text/css} #: Regexp
      VERBS = %w[get head post put patch delete].freeze #: Array[String]

      attr_reader :origin #: String
      attr_reader :path #: String
      attr_reader :verb #: String

      # @rbs @entry: Hash[String, untyped]
      # @rbs @query: String

      #: (Hash[String, untyped]) -> void
      def initialize(entry)
        @entry = entry
        url = entry.fetch("request").fetch("url").scrub.match(%r{\A(?:https?://(?:[^/?#]*@)?([^/?#]+))?([^?#]*)\??([^#]*)}i)
        @origin = url[1].to_s.downcase
        @path = Traffic::Target.escape(url[2].sub(%r{\A/*}, "/"))
        @query = url[3]
        @verb = entry.fetch("request").fetch("method").downcase
      end

      # Whether the app served it, rightly.
      #: () -> bool
      def work?
        return false unless VERBS.include?(verb) && !origin.empty? && status.between?(200, 399)

        !(ASSET_TYPES.include?(@entry["_resourceType"]) || path.match?(ASSET) || mime.match?(ASSET_MIME) || (mime.include?("javascript") && !xhr?))
      end

      #: () -> bool
      def page? = mime.include?("html") || redirect?

      #: () -> bool
      def redirect? = Traffic::Response::REDIRECTS.include?(status)

      #: () -> bool
      def read? = verb == "get" || verb == "head"

      #: () -> bool
      def password? = line.include?(PASSWORD_VARIABLE)

      #: () -> String
      def line
        options = {query: fields(URI.decode_www_form(Traffic::Target.escape(@query))), **body, headers:, redirect_to:}.reject { |_, value| value.nil? || value == {} }
        ["user.#{verb} #{Literal.of(path)}", *options.map { |key, value| "#{key}: #{Literal.of(value)}" }].join(", ")
      end

      private

      #: () -> Integer
      def status = @entry.dig("response", "status").to_i

      #: () -> String
      def mime = @entry.dig("response", "content", "mimeType").to_s

      #: (String, String) -> String?
      def header(side, name) = @entry.dig(side, "headers").to_a.find { |each| name.casecmp?(each["name"]) }&.fetch("value")

      #: () -> bool
      def xhr? = !header("request", "x-requested-with").nil?

      # Only those that change what the app does. Any other may be a credential.
      #: () -> Hash[String, String]
      def headers
        kept = %w[Accept X-Requested-With Turbo-Frame].to_h { |name| [name, header("request", name)] }.compact
        kept.reject { |name, value| name == "Accept" && value.start_with?("text/html") }.transform_values { |value| value.gsub(/[[:cntrl:]]/, "") }
      end

      #: () -> Literal::Code?
      def redirect_to
        return unless redirect?

        location = (header("response", "location") || @entry.dig("response", "redirectURL")).to_s.sub(%r{\Ahttps?://[^/]*}i, "")[/\A[^?#]*/]
        Literal::Code.new(source: Literal.path_pattern(location.to_s.sub(%r{\A/*}, "/")))
      end

      #: () -> Hash[Symbol, untyped]
      def body
        data = @entry.dig("request", "postData")
        return {} if read? || data.nil?

        type, text = data.values_at("mimeType", "text").map { |each| each.to_s.scrub }
        return {json: clean(JSON.parse(text))} if type.include?("json") && !text.empty?
        return {form: fields(URI.decode_www_form(Traffic::Target.escape(text.gsub("#", "%23"))))} if type.include?("urlencoded") && !text.empty?

        {form: fields(if data["params"].to_a.empty?
                 parts(text)
               else
                 data["params"].map { |param| [param.fetch("name"), param["fileName"] ? upload(param["fileName"]) : param["value"].to_s] }
               end)}
      rescue JSON::ParserError
        {}
      end

      #: (String) -> Array[untyped]
      def parts(text)
        text.scan(/ name="([^"]*)"(?:; filename="([^"]*)")?.*?\r\n\r\n(.*?)\r\n--/m).map { |part| [part[0], part[1] ? upload(part[1].to_s) : part[2]] }
      end

      # Browsers do not record a file's content.
      #: (String) -> untyped
      def upload(name) = name.empty? ? "" : Literal::Code.new(source: "user.file(#{Literal.of(File.basename(name))}, content: user.paragraph)")

      #: (Array[untyped]) -> Hash[String, untyped]
      def fields(pairs)
        clean(pairs.group_by(&:first).to_h { |name, group| name.end_with?("[]") ? [name.delete_suffix("[]"), group.map(&:last)] : [name, group.last.last] })
      end

      #: (untyped) -> untyped
      def clean(data)
        return data.map { |item| clean(item) } if data.is_a?(Array)
        return data unless data.is_a?(Hash)

        data.reject { |name, _| name.match?(DROPPED) }.to_h do |name, value|
          [name, name.match?(PASSWORD) ? Literal::Code.new(source: "ENV.fetch(#{PASSWORD_VARIABLE.dump})") : clean(value)]
        end
      end
    end
  end
end
