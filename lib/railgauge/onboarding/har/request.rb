# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Har
      # One entry of a HAR file, as a line of a scenario that holds nothing secret.
      class Request
        VERBS = %w[get head post put patch delete].freeze #: Array[String]
        URL = %r{
          \A (?: https?:// (?: [^/?\#]* @ )? (?<origin> [^/?\#]+ ) )?
          (?<path> [^?\#]* ) \?? (?<query> [^\#]* )
        }xi #: Regexp

        ASSET_TYPES = %w[
          image stylesheet script font media manifest websocket eventsource preflight ping
        ].freeze #: Array[String]
        ASSET_PATH = Regexp.union(AssetPaths::FOLDER, AssetPaths::FILE) #: Regexp
        ASSET_RESPONSE = %r{\A(image|font|audio|video)/|text/css} #: Regexp

        # Links that are sent by mail have their token in the path.
        TOKEN_PATH = %r{
          (?:password|token|(?<!mon|tur|hoc|don)key(?!board|word|note)|(?<!p)reset|confirm|invit|unlock|verif|magic|
            unsubscribe|webhook)[^/]*/
          (?=[^/]*(?-i:[A-Z\d]))[\w%=.-]{20,}
        }xi #: Regexp

        ANY_PATH = "%r{/}" #: String

        # Only these change what the app does. Any other may be a credential.
        KEPT_HEADERS = %w[Accept X-Requested-With Turbo-Frame].freeze #: Array[String]

        # The host and port. Empty if it was not sent over HTTP.
        attr_reader :origin #: String
        attr_reader :path #: String

        # @rbs @entry: Entry
        # @rbs @query: String
        # @rbs @secrets: System::Secrets
        # @rbs @fields: Fields
        # @rbs @line: String?

        #: (Entry, System::Secrets) -> void
        def initialize(entry, secrets)
          @secrets = secrets
          @fields = Fields.new(secrets)
          @entry = entry
          @origin = entry.url[URL, "origin"].to_s.downcase
          @path = Traffic::Target.escape(rooted(entry.url[URL, "path"].to_s))
          @query = entry.url[URL, "query"].to_s
        end

        #: () -> String
        def verb = @entry.verb

        # Whether it is for an app's own code.
        #: () -> bool
        def work? = VERBS.include?(verb) && !origin.empty? && !asset?

        #: () -> bool
        def failed? = !@entry.status.between?(200, 399)

        #: () -> bool
        def page? = @entry.response_type.include?("html") || redirect?

        #: () -> bool
        def redirect? = Traffic::Response::REDIRECTS.include?(@entry.status)

        #: () -> bool
        def write? = verb != "get" && verb != "head"

        # A form says so in a field.
        #: () -> bool
        def deletes? = verb == "delete" || line.match?(/\b_method: "delete"/i)

        #: () -> bool
        def password? = line.include?(Fields::PASSWORD_VARIABLE)

        # Such a request cannot be written down without its secret.
        #: () -> bool
        def secret_path? = secret_in?(path)

        # For a message.
        #: () -> String
        def label = "#{verb.upcase} #{path}"

        #: () -> String
        def line = @line ||= build_line

        # The names of the secret fields that its line lacks.
        #: () -> Array[String]
        def left_out
          line
          @fields.left_out
        end

        private

        #: () -> String
        def build_line
          given = options.reject { |_name, data| data.nil? || data == {} }
          arguments = given.map { |name, data| "#{name}: #{Literal.of(data)}" }
          ["user.#{verb} #{Literal.of(path)}", *arguments].join(", ")
        end

        #: (String) -> bool
        def secret_in?(any_path) = any_path.match?(TOKEN_PATH) || @secrets.scrub(any_path) != any_path

        # With exactly one slash before it, since two would name a host.
        #: (String) -> String
        def rooted(path) = path.sub(%r{\A/*}, "/")

        #: () -> bool
        def asset?
          return true if ASSET_TYPES.include?(@entry.resource_type)
          return true if path.match?(ASSET_PATH) || @entry.response_type.match?(ASSET_RESPONSE)

          # A controller may answer a page's own request with a script.
          @entry.response_type.include?("javascript") && !@entry.request_headers.key?("x-requested-with")
        end

        #: () -> Hash[Symbol, Literal::data]
        def options = {query: @fields.of_query(@query), **body_option, headers:, redirect_to:}

        #: () -> Hash[Symbol, Literal::data]
        def body_option
          post_data = @entry.post_data
          return {} unless write? && post_data

          post_data.json? ? {json: @fields.of_json(post_data.text)} : {form: @fields.of_form(post_data)}
        end

        #: () -> Hash[String, String]
        def headers
          kept = {} #: Hash[String, String]
          KEPT_HEADERS.each do |name|
            value = @entry.request_headers[name.downcase]
            next unless value
            # The client asks for HTML by itself.
            next if name == "Accept" && value.start_with?("text/html")

            kept[name] = value.gsub(/[[:cntrl:]]/, "")
          end
          kept
        end

        #: () -> Literal::Code?
        def redirect_to
          return unless redirect?

          target = @entry.location.sub(%r{\Ahttps?://[^/]*}i, "")
          target_path = target[/\A[^?#]*/].to_s
          Literal::Code.new(source: secret_in?(target_path) ? ANY_PATH : Literal.path_pattern(rooted(target_path)))
        end
      end
    end
  end
end
