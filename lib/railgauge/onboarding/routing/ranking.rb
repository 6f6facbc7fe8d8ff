# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # Guesses how much of production's traffic each route has, from its shape and from the links on the home page.
      class Ranking
        # These end or change a session, have no meaning for a user who is signed in, or are not meant for people.
        AVOIDED = Regexp.union(
          /(\b|user_)sessions?\b|password|registration|\bregister\b|confirm|unlock|activat(e|ion)|verify|unsubscribe/,
          /(\b|_)(log|sign)[_-]?(in|out|off|up)s?(\b|_)|destroy|delete|impersonat|masquerad/,
          /omniauth|oauth|callback|_auth(\b|entication)|2fa|two_?fa|totp/,
          /\b(health(_?checks?)?|robots|manifest|service.worker|errors|404|500)\b/
        ) #: Regexp
        # A user is here once, and such a page often starts work, such as a first import.
        FIRST_VISIT = %r{/(setup|install|onboarding|first_run)(/|\z)} #: Regexp
        ADMIN = /\b(admin|administration|mod|staff|manage|internal|debug|sys)\b/ #: Regexp
        SELDOM = Regexp.union(
          /\b(about|help|privacy|terms|contact|faq|legal|settings|preferences)\b/,
          /#(new|edit)(\b|_)|export|import|download|preview|auto_?complete/
        ) #: Regexp
        # A list on the home page leads to a route with this many links.
        LINKS_OF_A_LIST = 3 #: Integer

        # From the most visited to the least.
        WEIGHTS = {home: 12, main: 6, usual: 3, other: 2, seldom: 1, admin: 1}.freeze #: Hash[Symbol, Integer]

        # @rbs @report: RouteReport
        # @rbs @central: Array[Model]

        #: (RouteReport) -> void
        def initialize(report)
          @report = report
          @central = report.central_models
        end

        # The app's own routes that may be asked for, the most visited first.
        #: () -> Array[Route]
        def routes
          usable = @report.routes.select { |route| route.own && (home?(route) || !avoided?(route)) }
          usable.sort_by.with_index { |route, index| [*standing(route), index] }
        end

        #: () -> Array[Route]
        def pages = routes.select { |route| route.takes?("GET") }

        #: (Route) -> Integer
        def weight(route) = WEIGHTS.fetch(tier(route))

        #: (Route) -> bool
        def home?(route) = route.path == "/"

        private

        #: (Route) -> String
        def label(route) = "#{route.target} #{route.path}"

        #: (Route) -> bool
        def avoided?(route) = label(route).match?(AVOIDED) || route.path.match?(FIRST_VISIT)

        #: (Route) -> Array[Integer]
        def standing(route)
          for_programs = route.format || route.parameters.include?("format")
          [WEIGHTS.keys.index(tier(route)).to_i, -route.links, for_programs ? 1 : 0]
        end

        #: (Route) -> Symbol
        def tier(route)
          return :home if home?(route)
          return :admin if label(route).match?(ADMIN)
          return :seldom if label(route).match?(SELDOM)

          model = @report.model_of(route) if %w[index show].include?(route.action)
          return :main if route.links >= LINKS_OF_A_LIST || (model && @central.include?(model))

          (route.links.positive? || model) ? :usual : :other
        end
      end
    end
  end
end
