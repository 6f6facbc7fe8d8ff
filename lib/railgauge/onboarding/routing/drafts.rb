# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # Writes the action for one route, with every way in which the app might take it.
      class Drafts
        AS_JSON = {"Accept" => "application/json"}.freeze #: Hash[String, String]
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
          ways = @report.paths_of(route, skew:, values:).flat_map do |path|
            reading_lines(path, options).map { |lines| draft_of(route, path, lines) }
          end
          Draft.first_of(ways)
        end

        # It changes one text of a row. Nil if the route is no such update.
        #: (Route, ?skew: Hash[String, Float]) -> Draft?
        def update(route, skew: {})
          verb = %w[PATCH PUT].find { |name| route.takes?(name) }
          fields = changed_fields(route)
          return unless verb && fields && route.action == "update"

          ways = @report.paths_of(route, skew:).filter_map do |path|
            lines = route.json? ? json_lines(verb, path, fields) : form_lines(route, verb, path, fields)
            draft_of(route, path, lines) if lines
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

        # The strictest first. An app may send a short path on to the full one, and may hide a few rows.
        #: (Path, String) -> Array[Array[String]]
        def reading_lines(path, options)
          get = "user.get #{path.code}#{options}"
          follow = "user.get page.location#{options}"
          moved = ["page = #{get}, status: #{MOVED}", "#{follow} if page.location"]
          return [[get], moved] if path.records.empty?

          gone = ["page = #{get}, status: #{MOVED_OR_GONE} # A few of these rows are not shown"]
          [[get], moved, [*gone, "#{follow}, status: #{MOVED_OR_GONE} if page.location"]]
        end

        #: (Route) -> String?
        def changed_fields(route)
          model = @report.model_of(route)
          field = model&.field
          Literal.of({model.param => {field => Literal::Code.new(source: "user.words(4)")}}) if model && field
        end

        #: (String, Path, String) -> Array[String]
        def json_lines(verb, path, fields) = ["user.#{verb.downcase} #{path.code}, json: #{fields}"]

        # The page with the form comes first, for its token.
        #: (Route, String, Path, String) -> Array[String]?
        def form_lines(route, verb, path, fields)
          edits = @report.routes.select { |other| other.target == "#{route.controller}#edit" && other.takes?("GET") }
          form = edits.flat_map { |edit| @report.paths_of(edit) }.find { |other| other.records == path.records }
          return unless form

          [
            *("id = #{path.draw}" if path.records.any?),
            "user.get #{form.code("id")}",
            "user.#{verb.downcase} #{path.code("id")}, form: #{fields}, redirect_to: #{SignIn.new(@report).success}"
          ]
        end
      end
    end
  end
end
