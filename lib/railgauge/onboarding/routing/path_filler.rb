# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # Finds the rows that could fill a route's path. Only a try can tell which of them the app accepts.
      class PathFiller
        USUAL_VALUES = {
          "page" => "1", "format" => "json", "q" => "sample", "query" => "sample"
        }.freeze #: Hash[String, String]
        HOLE = "\0" #: String

        # @rbs @route: Route
        # @rbs @report: RouteReport
        # @rbs @values: Hash[String, String]

        #: (Route, RouteReport) -> void
        def initialize(route, report)
          @route = route
          @report = report
          @values = USUAL_VALUES.merge(route.values)
        end

        # The skew is by parameter, and that of the last one counts.
        #: (skew: Hash[String, Float]) -> Array[Path]
        def paths(skew:)
          return [Path.new(pieces:)] if names.empty?

          parameters = understood
          return [] if parameters.size < names.size || empty_models.any?

          last_skew = skew.values_at(*names).compact.last
          declarations(parameters).map { |records| Path.new(pieces:, records:, skew: last_skew) }
        end

        # Those that the path needs, and that have no rows.
        #: () -> Array[Model]
        def empty_models = understood.map(&:model).select(&:empty)

        # Whether the path finds its row by that column.
        #: (Model, String) -> bool
        def reads?(model, column)
          understood.any? { |parameter| parameter.model == model && parameter.reader == column }
        end

        private

        # Of the parameters that need a row.
        #: () -> Array[String]
        def names = @route.parameters - @values.keys

        #: () -> Array[String]
        def pieces
          holed = @route.path.gsub(Route::PARAMETER) { |parameter| @values[parameter[1..].to_s]&.delete(HOLE) || HOLE }
          holed.split(HOLE, -1)
        end

        #: () -> Array[Parameter]
        def understood
          parameters = [] #: Array[Parameter]
          names.each do |name|
            parameter = Parameter.find(name, @route, @report, parameters.last)
            parameters << parameter if parameter
          end
          parameters
        end

        # The usual readings come first. Each other choice changes one parameter.
        #: (Array[Parameter]) -> Array[Hash[String, String]]
        def declarations(parameters)
          choices = parameters.reverse.flat_map do |parameter|
            parameter.readings.map { |reading| parameters.map { |other| other.equal?(parameter) ? reading : other } }
          end
          queries = choices.uniq.map { |choice| RowQuery.new(choice, @report) }
          queries.flat_map { |query| [query.of_anyone, query.of_owner].compact }
        end
      end
    end
  end
end
