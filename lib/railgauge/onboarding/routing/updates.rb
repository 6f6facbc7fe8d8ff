# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # Writes the lines that change one text of a row through an `update` route.
      class Updates
        NEW_TEXT = Literal::Code.new(source: "user.words(4)") #: Literal::Code

        # @rbs @route: Route
        # @rbs @report: RouteReport

        #: (Route, RouteReport) -> void
        def initialize(route, report)
          @route = route
          @report = report
        end

        # Each way to write it. None, if its model has no such text.
        #: (Path) -> Array[Array[String]]
        def ways(path)
          verb = %w[PATCH PUT].find { |name| @route.takes?(name) }
          model = @report.model_of(@route)
          field = model&.field
          return [] unless verb && model && field && !in_a_path?(model, field)

          request = "user.#{verb.downcase}"
          json = Literal.of({model.param => {field => NEW_TEXT}})
          return [["#{request} #{path.code}, json: #{json}"]] if @route.json?

          ["#{model.param}[#{field}]", field].filter_map { |name| form_lines(request, path, name) }
        end

        private

        # Changing it would take the rows from under another action.
        #: (Model, String) -> bool
        def in_a_path?(model, field)
          naming = @report.routes.select { |other| other.path.include?(field) }
          naming.any? { |other| PathFiller.new(other, @report).reads?(model, field) }
        end

        # The page with the form comes first, for its token. An app passes over a field that its form lacks.
        #: (String, Path, String) -> Array[String]?
        def form_lines(request, path, field)
          form = form_path(path)
          return unless form

          [
            ("id = #{path.draw}" if path.records.any?),
            "user.get #{form.code("id")}, contains: #{Literal.ruby("name=\"#{field}\"")}",
            "#{request} #{path.code("id")}, form: #{Literal.of({field => NEW_TEXT})}, " \
              "redirect_to: #{SignIn.new(@report).success}"
          ].compact
        end

        #: (Path) -> Path?
        def form_path(path)
          edits = @report.routes.select { |other| other.target == "#{@route.controller}#edit" && other.takes?("GET") }
          edits.flat_map { |edit| @report.paths_of(edit) }.find { |other| other.records == path.records }
        end
      end
    end
  end
end
