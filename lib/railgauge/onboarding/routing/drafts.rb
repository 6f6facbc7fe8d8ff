# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # Writes the action for one route, with every way in which the app might take it.
      class Drafts
        AS_JSON = {"Accept" => "application/json"}.freeze #: Hash[String, String]
        SEARCH = /search(es)?#(index|show)\z|#search\z/ #: Regexp
        MOVED = [200, 301, 302].freeze #: Array[Integer]
        MOVED_OR_GONE = [200, 301, 302, 403, 404].freeze #: Array[Integer]

        # @rbs @report: RouteReport

        #: (RouteReport) -> void
        def initialize(report)
          @report = report
        end

        # Nil if its path cannot be filled. `skew` and `values` are those of RouteReport#paths_of.
        #: (Route, ?skew: Hash[String, Float], ?values: Hash[String, String], ?headers: Hash[String, String]) -> Draft?
        def read(route, skew: {}, values: {}, headers: {})
          options = headers_option(route.json? ? AS_JSON.merge(headers) : headers)
          ways = @report.paths_of(route, skew:, values:).map do |path|
            get = "user.get #{path.code}#{options}"
            draft_of(route, path, [get]).with(looser: looser_lines(get, options))
          end
          Draft.first_of([search(route, options), *ways].compact)
        end

        # It changes one text of a row. Nil if the route is no such update.
        #: (Route, ?skew: Hash[String, Float]) -> Draft?
        def update(route, skew: {})
          return unless route.action == "update"

          updates = Updates.new(route, @report)
          ways = @report.paths_of(route, skew:).flat_map do |path|
            updates.ways(path).map { |lines| draft_of(route, path, lines) }
          end
          Draft.first_of(ways)
        end

        private

        #: (Hash[String, String]) -> String
        def headers_option(headers)
          pairs = headers.map { |name, value| "#{Literal.of(name)} => #{Literal.of(value)}" }
          pairs.empty? ? "" : ", headers: {#{pairs.join(", ")}}"
        end

        #: (Route, Path, Array[String]) -> Draft
        def draft_of(route, path, lines)
          Draft.new(name: route.name, lines:, records: path.records, target: route.target)
        end

        # An app may send a short path on to the full one, and may hide a few rows.
        #: (String, String) -> Hash[Array[Integer], Array[String]]
        def looser_lines(get, options)
          follow = "user.get page.location#{options}"
          {
            MOVED => ["page = #{get}, status: #{MOVED}", "#{follow} if page.location"],
            MOVED_OR_GONE => [
              "page = #{get}, status: #{MOVED_OR_GONE} # A few of these rows are not shown",
              "#{follow}, status: #{MOVED_OR_GONE} if page.location"
            ]
          }
        end

        # A search for nothing does no work, so it gets words that the app's main rows hold.
        #: (Route, String) -> Draft?
        def search(route, options)
          return unless route.parameters.empty? && route.target.match?(SEARCH)

          model = [@report.model_of(route), *@report.central_models].compact.find { |one| one.field && !one.empty }
          return unless model

          records = RowQuery.words_of(model)
          line = "user.get #{Literal.of(route.path)}#{options}, query: {q: user.record(:#{records.keys.first})}"
          Draft.new(name: route.name, lines: [line], records:, target: route.target)
        end
      end
    end
  end
end
