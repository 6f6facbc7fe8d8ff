# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Sources
      # Proposes a sign-in and actions from a Rails app's routes.
      class RoutesSource < Source
        MOST_ACTIONS = 12 #: Integer
        MOST_UPDATES = 3 #: Integer
        # That of the accounts which the seeds make.
        PASSWORD = "Railgauge-sample-1" #: String
        # These end a session, or have no meaning for a user who is signed in.
        AVOIDED = Regexp.union(
          /session|password|registration|confirmation|unlock|omniauth/,
          /log_?(in|out)|sign_?(in|out|up)|destroy|delete/
        ) #: Regexp

        # @rbs @routes: Array[Route]
        # @rbs @form: SignInForm?

        #: (RouteReport) -> void
        def initialize(report)
          super()
          usable = report.routes.select { |route| route.own && !"#{route.controller}##{route.action}".match?(AVOIDED) }
          @routes = usable.uniq { |route| [route.controller, route.action, route.verb] }
          @form = report.sign_in_form
        end

        #: () -> Array[String]?
        def sign_in
          form = @form
          return unless form

          lines = form_lines(form)
          landing = pages.first
          return lines unless landing

          ["user.get #{path_code(landing)}, status: 200..303 # The app returns here after signing in", *lines]
        end

        # The only writes are updates, since creating rows would make a list slower with every action.
        #: () -> Array[Draft]
        def actions
          reads = pages.first(MOST_ACTIONS - MOST_UPDATES).map { |route| read_draft(route) }
          updates = @routes.filter_map { |route| update_draft(route) }.first(MOST_UPDATES)
          reads + updates
        end

        private

        #: (SignInForm) -> Array[String]
        def form_lines(form)
          own_address = "\"198.18.\#{user.number / 250}.\#{user.number % 250}\""
          [
            "user.get #{Literal.of(form.page)}",
            "# Each user has its own address, or a rate limit on signing in would count them as one.",
            "user.post #{Literal.of(form.post)}, form: #{Literal.of(credentials(form))},",
            "  headers: {\"X-Forwarded-For\" => #{own_address}}, redirect_to: #{success_pattern}"
          ]
        end

        #: (SignInForm) -> Literal::data
        def credentials(form)
          domain = "@example.com" if form.login.include?("email")
          account = Literal::Code.new(source: "\"railgauge\#{user.number}#{domain}\"")
          fields = {form.login => account, "password" => PASSWORD}
          scope = form.scope
          scope ? {scope => fields} : fields
        end

        # A redirect may lead anywhere but back to the sign-in.
        #: () -> String
        def success_pattern
          form = @form
          form ? "%r{\\A(?!#{Regexp.escape(form.page)})}" : "%r{\\A/}"
        end

        # The routes that show something, other than a form.
        #: () -> Array[Route]
        def pages
          readable = @routes.select { |route| route.verb.include?("GET") && route.fillable? }
          readable.reject { |route| %w[new edit].include?(route.action) }
        end

        #: (Route) -> Draft
        def read_draft(route) = Draft.new(name: route.name, weight: 3, lines: ["user.get #{path_code(route)}"])

        # The page with the form comes first, for its token.
        #: (Route) -> Draft?
        def update_draft(route)
          return unless updatable?(route)

          siblings = @routes.select { |other| other.controller == route.controller }
          edit = siblings.find { |sibling| sibling.action == "edit" && sibling.fillable? }
          return unless edit

          form = {route.param.to_s => {route.fields.fetch(0) => Literal::Code.new(source: "user.words(4)")}}
          Draft.new(name: route.name, lines: [
            "id = #{id_code(route)}",
            "user.get #{path_code(edit, id: "id")}",
            "user.patch #{path_code(route, id: "id")}, form: #{Literal.of(form)}, redirect_to: #{success_pattern}"
          ])
        end

        #: (Route) -> bool
        def updatable?(route)
          route.action == "update" && route.verb.include?("PATCH") && route.fillable? && route.fields.any?
        end

        # A string literal of its path, with the code of an id interpolated.
        #: (Route, ?id: String) -> String
        def path_code(route, id: id_code(route)) = Literal.of(route.path).sub(":id") { "\#{#{id}}" }

        # Code that picks one of its records.
        #: (Route) -> String
        def id_code(route)
          ids = route.ids.map { |id| id.match?(/\A[1-9]\d*\z/) ? id.to_i : id }
          range = unbroken_range(ids)
          range ? "user.rand(#{range})" : "user.pick(#{Literal.of(ids)})"
        end

        #: (Array[Integer | String]) -> Range[Integer]?
        def unbroken_range(ids)
          return unless ids.size > 1 && ids.all?(Integer)

          numbers = ids.map(&:to_i).sort
          range = numbers.fetch(0)..numbers.fetch(-1)
          range if range.size == numbers.size
        end
      end
    end
  end
end
