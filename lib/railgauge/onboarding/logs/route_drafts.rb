# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Writes the action for a visit to a Rails app: from its route, or else as another source has it.
      class RouteDrafts
        WRITE = /\buser\.(post|put|patch|delete)\b/ #: Regexp
        DELETION = /destroy|delete/ #: Regexp
        # Rails sends a script only to a page's own request.
        OF_A_PAGE = {"X-Requested-With" => "XMLHttpRequest"}.freeze #: Hash[String, String]

        # @rbs @report: RouteReport
        # @rbs @drafts: Routing::Drafts
        # @rbs @others: Array[Draft]

        #: (RouteReport, Array[Draft]) -> void
        def initialize(report, others)
          @report = report
          @drafts = Routing::Drafts.new(report)
          @others = others.reject(&:problem)
        end

        # Or the key in Omissions::REASONS of why there is none.
        #: (Visit) -> (Draft | Symbol)
        def for(visit)
          target = visit.target
          route = route_of(target)
          return target.redirect ? :redirected : :mounted unless route
          return :session if avoided?(target)
          return Draft.first_of(reads(visit, route)) || :unfillable if target.read?

          Draft.first_of([*others_for(target), @drafts.update(route, skew: visit.skew)].compact) || :write
        end

        private

        # An action may have several routes.
        #: (Target) -> Route?
        def route_of(target)
          verb = target.read? ? "GET" : target.verb
          routes = @report.routes.select { |route| route.target == target.name && route.takes?(verb) }
          fitting = routes.select { |route| (route.parameters - target.parameters).empty? }
          exact = routes.find { |route| route.path == target.path }
          exact || fitting.max_by { |route| route.parameters.size } || routes.first
        end

        # A deletion is a write like any other, which a test may show how to make.
        #: (Target) -> bool
        def avoided?(target)
          label = "#{target.name} #{target.path}"
          target.path != "/" && (target.read? ? label : label.gsub(DELETION, "")).match?(Routing::Ranking::AVOIDED)
        end

        # As it was logged; or without its query, since the data may have no second page; or without optional parts.
        #: (Visit, Route) -> Array[Draft]
        def reads(visit, route)
          target = visit.target
          ending = ".#{target.extension}" if target.extension
          query = query_of(visit)
          paths = ["#{target.path}#{ending}#{query}", "#{target.path}#{ending}", "#{route.path}#{ending}"].uniq
          own = paths.filter_map do |path|
            @drafts.read(route.with(path:), skew: visit.skew, values: visit.values, headers: headers_for(target))
          end
          own + others_for(target)
        end

        # The app's own search gets words from its rows.
        #: (Visit) -> String?
        def query_of(visit)
          own_search = visit.target.parameters.empty? && visit.target.name.match?(Routing::Drafts::SEARCH)
          pairs = own_search ? visit.query.except("q") : visit.query
          "?#{pairs.map { |pair| pair.join("=") }.join("&")}" if pairs.any?
        end

        #: (Target) -> Hash[String, String]
        def headers_for(target)
          accept = target.accept
          headers = [target.format, target.extension].include?("js") ? OF_A_PAGE : {} #: Hash[String, String]
          accept ? {"Accept" => accept}.merge(headers) : headers
        end

        #: (Target) -> Array[Draft]
        def others_for(target)
          @others.select { |draft| draft.target == target.name && draft.lines.any?(WRITE) != target.read? }
        end
      end
    end
  end
end
