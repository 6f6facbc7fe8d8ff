# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # Guesses which routes and tests would reach lines that did not run. It goes by names, from a line to its
      # callers and theirs, until it meets a route.
      class Ways
        CONTROLLER = %r{(?:\A|/)app/controllers/(.+)_controller\.rb\z} #: Regexp
        VIEW = %r{(?:\A|/)app/views/(.+)/([^_/.][^/.]*)\.[^/]+\z} #: Regexp
        CALLBACK = /\b(?:before|around|after)_action\b/ #: Regexp
        TESTS = "{test,spec}/**/*_{test,spec}.rb" #: String
        MOST_CALLS = 4 #: Integer
        MOST_SPOTS = 12 #: Integer
        MOST_WAYS = 10 #: Integer
        # The search reads the whole app for each name.
        MOST_FILES = 30 #: Integer

        # @rbs @root: String
        # @rbs @routes: Hash[String, Array[String]]
        # @rbs @app: AppText
        # @rbs @searched: Integer

        # `routes` has those of each action, by such as "stories#show".
        #: (String, routes: Hash[String, Array[String]]) -> void
        def initialize(root, routes:)
          @root = root
          @routes = routes
          @app = AppText.new(root)
          @searched = 0
        end

        #: (ChangedLines) -> ChangedLines
        def add_to(lines)
          return lines if lines.missed.empty? || (@searched += 1) > MOST_FILES

          spots = distinct(lines.missed.map { |line| @app.spot(lines.file, line) })
          ends = spots.flat_map { |spot| routed_callers([spot]) }
          actions = ends.flat_map { |spot| actions_at(spot) }.uniq
          routes = ends.filter_map(&:route) + actions.flat_map { |action| @routes.fetch(action).first(1) }
          lines.with(routes: routes.uniq.first(MOST_WAYS), tests: tests_for(spots, actions).first(MOST_WAYS))
        end

        private

        #: (Array[AppText::Spot]) -> Array[AppText::Spot]
        def distinct(spots)
          spots.uniq { |spot| [spot.file, spot.method_name, spot.route, spot.text[CALLBACK]] }.first(MOST_SPOTS)
        end

        # The nearest that a route leads to.
        #: (Array[AppText::Spot], ?Integer) -> Array[AppText::Spot]
        def routed_callers(spots, calls = 0)
          routed = spots.select { |spot| spot.route || actions_at(spot).any? }
          return routed if routed.any? || spots.empty? || calls == MOST_CALLS

          routed_callers(distinct(spots.flat_map { |spot| Callers.new(@app).of(spot) }), calls + 1)
        end

        # Those of Rails that have a route.
        #: (AppText::Spot) -> Array[String]
        def actions_at(spot)
          view = VIEW.match(spot.file)
          return ["#{view[1]}##{view[2]}"] & @routes.keys if view

          controller = spot.file[CONTROLLER, 1]
          return [] unless controller
          return actions_behind(spot.text, controller) if spot.text.match?(CALLBACK)

          ["#{controller}##{spot.method_name}"] & @routes.keys
        end

        #: (String, String) -> Array[String]
        def actions_behind(callback, controller)
          actions = @routes.keys.select { |action| action.start_with?("#{controller}#") }
          _, option, list = callback.partition(/\b(?:only|except)\b/)
          named, others = actions.partition { |action| list.scan(/\w+/).include?(action.partition("#").last) }
          (option == "only") ? named : others
        end

        # Those named after a controller on the way, and those named after the file that speak of a missed method.
        #: (Array[AppText::Spot], Array[String]) -> Array[String]
        def tests_for(spots, actions)
          controllers = actions.map { |action| action.partition("#").first }.uniq
          of_requests = controllers.flat_map { |name| tests_named("#{Regexp.escape(name)}(?:_controller)?") }
          own = tests_named(Regexp.escape(File.basename(spots.fetch(0).file, ".*")))
          names = spots.filter_map(&:method_name)
          of_requests | own.select { |test| names.any? { |name| @app.read(test).include?(name) } }
        end

        #: (String) -> Array[String]
        def tests_named(pattern)
          tests = Dir.glob(TESTS, base: @root).map { |path| System::Utf8.scrubbed(path) }
          tests.grep(%r{\A\w+/(?:\w+/)?#{pattern}_(?:test|spec)\.rb\z})
        end
      end
    end
  end
end
