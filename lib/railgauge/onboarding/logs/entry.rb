# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # One request, as a log tells of it. Its text may be personal, and is never written or shown.
      class Entry < Value
        defaults status: nil, format: nil, routed: true, guessed: false

        VERB = /GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS/ #: Regexp
        ORIGIN = %r{\Ahttps?://[^/?]*}i #: Regexp
        HEALTH_CHECK = %r{
          \A/(?:up|_?health(?:z|[_-]?checks?)?|ping|readyz?|livez|readiness|liveness|heartbeat|okcomputer)
          (?:\.\w+|/(?:all|full|live|ready|liveness|readiness)?)?\z
        }xi #: Regexp
        NO_PAGE = %r{\A/(?:robots\.txt\z|\.well-known/|rails/active_storage/)} #: Regexp
        LONGEST_PATH_BYTES = 500 #: Integer

        attr_reader :verb #: String
        attr_reader :path #: String
        attr_reader :query #: String
        # Nil if the part of the log that was read does not say.
        attr_reader :status #: Integer?
        # What the app took it to ask for, such as "json".
        attr_reader :format #: String?
        # False if the log shows that no controller got it.
        attr_reader :routed #: bool
        # Whether its status may be that of another request, which ran at the same time.
        attr_reader :guessed #: bool

        # Nil unless it is a request over HTTP. The target is a path or a URL, with any query.
        #: (verb: String?, target: String?, ?status: Integer?, ?format: String?) -> Entry?
        def self.of(verb:, target:, status: nil, format: nil)
          return unless verb && target && verb.b[VERB] == verb

          path, _mark, query = target.b.sub(ORIGIN, "").partition("?")
          path = "/" if path.empty? && target.b.match?(ORIGIN)
          new(verb:, path:, query:, status:, format:) if path.start_with?("/")
        end

        # The key in Omissions::REASONS of why it is no work to measure, if so.
        #: () -> Symbol?
        def omission
          return :long if path.bytesize > LONGEST_PATH_BYTES
          return :asset if asset?
          return :health if path.match?(HEALTH_CHECK)
          return :preflight if verb == "OPTIONS"
          return :unrouted unless routed

          omission_by_status
        end

        private

        # A controller may answer with a script or an image, and then the app's own log names the format.
        #: () -> bool
        def asset?
          return true if path.match?(NO_PAGE)

          format.nil? && (path.match?(AssetPaths::FOLDER) || path.match?(AssetPaths::FILE))
        end

        # A read that was redirected, as to the sign-in page, did not do the page's work.
        #: () -> Symbol?
        def omission_by_status
          code = status
          return unless code
          return :not_found if code == 404
          return :failed unless code.between?(200, 399)

          :redirected if Traffic::Response::REDIRECTS.include?(code) && %w[GET HEAD].include?(verb)
        end
      end
    end
  end
end
