# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # Writes the lines that sign a user in: through the app's form, and with a token for its API.
      class SignIn
        OWN_ADDRESS = "\"198.18.\#{user.number / 250}.\#{user.number % 250}\"" #: String
        TOKEN = "api_token" #: String

        # @rbs @report: RouteReport

        #: (RouteReport) -> void
        def initialize(report)
          @report = report
        end

        # As the seeded accounts. Nil if there are none, or no way to use them.
        #: () -> Draft?
        def draft
          account = @report.account
          return unless account

          login = account.login_code(@report.sign_in_form&.login.to_s, number: "user.number")
          token = account.token if @report.token_header
          lines = [*form_lines(login:), *(token_line if token)]
          Draft.new(name: "sign_in", lines:, records: token ? {TOKEN => "[account.#{token}]"} : {}) if lines.any?
        end

        # None, if the app has no form. Both arguments are Ruby.
        #: (login: String, ?password: String) -> Array[String]
        def form_lines(login:, password: Literal.of(Account::PASSWORD))
          form = @report.sign_in_form
          return [] unless form

          [
            landing_line,
            "#{"page = " if form.hidden.any?}user.get #{Literal.of(form.page)}",
            "# Each user has its own address, or a rate limit on signing in would count them as one.",
            "user.post #{Literal.of(form.post)}, form: #{fields(form, login, password)},",
            "  headers: {\"X-Forwarded-For\" => #{OWN_ADDRESS}}, redirect_to: #{success}"
          ].compact
        end

        # A pattern for a redirect that leads anywhere but back to the form.
        #: () -> String
        def success
          page = @report.sign_in_form&.page
          (page && page != "/") ? "%r{\\A(?!#{Regexp.escape(page)})}" : "%r{\\A/}"
        end

        private

        #: (SignInForm, String, String) -> String
        def fields(form, login, password)
          sources = form.hidden.to_h { |name| [name, "page.field(#{Literal.of(name)})"] }
          form.login&.then { |name| sources[name] = login }
          sources[form.password] = password
          Literal.of(sources.transform_values { |source| Literal::Code.new(source:) })
        end

        # After signing in, an app returns to the page that was asked for, or else to a home page that it may lack.
        #: () -> String?
        def landing_line
          return if @report.routes.any? { |route| route.path == "/" }

          landing = Ranking.new(@report).pages.find { |route| route.parameters.empty? }
          "user.get #{Literal.of(landing.path)}, status: 200..401 # The app returns here after signing in" if landing
        end

        #: () -> String
        def token_line
          header = @report.token_header
          token = "user.record(:#{TOKEN})"
          value = (header == "Authorization") ? "\"Bearer \#{#{token}}\"" : token
          "user.headers #{Literal.of(header)} => #{value}"
        end
      end
    end
  end
end
