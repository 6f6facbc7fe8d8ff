# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # Writes a real sign-in for an account, however its test came to be signed in. A test that posts a password
      # shows how, and if none does, the app's own form.
      class SignIn
        ROUTE = /session|(log|sign)_?in|auth|token/ #: Regexp
        USUAL_LOGINS = %w[email email_address username login mail].freeze #: Array[String]

        # @rbs @rows: Hash[String, Row]
        # @rbs @accounts: Accounts
        # @rbs @report: RouteReport?
        # @rbs @examples: Array[Request]

        #: (Recording, Accounts, RouteReport?) -> void
        def initialize(recording, accounts, report)
          @rows = recording.rows
          @accounts = accounts
          @report = report
          @examples = recording.requests.select { |request| example?(request) }
        end

        # With `token`, it keeps the one that the app issues. Nil if there is no way.
        #: (String, token: bool) -> Draft?
        def draft(label, token:)
          account = @rows.fetch(@accounts.stand_in(label))
          names = Names.new(@accounts, account.label)
          examples = @examples.select { |each| @rows.fetch(login_of(each).to_s).table == account.table }
          example = examples.find { |each| token ? each.token_place : !each.token_place }
          lines = example ? lines_like(example, account, names) : (form_lines(account, names) unless token)
          name = @accounts.name_of(label)
          Draft.new(name:, lines: ["user.as :#{name}"] + lines, records: names.records) if lines
        end

        private

        #: (Request) -> bool
        def example?(request)
          return false unless request.verb == "POST" && request.target.match?(ROUTE) && request.parts("password").one?

          login = login_of(request)
          !login.nil? && (request.account == login || !request.token_place.nil?) && !Secrecy.in_request?(request)
        end

        # The label of the account that it names.
        #: (Request) -> String?
        def login_of(request) = request.parts("row").map(&:label).find { |label| @rows.fetch(label).role }

        #: (Request, Row, Names) -> Array[String]
        def lines_like(example, account, names)
          names.replace(counterparts: {login_of(example).to_s => account.label})
          text = RequestText.new(example.with(headers: example.headers.merge(own_address(account))), names)
          keys = example.token_place
          return form_lines_like(example, text) unless keys

          token = "answer.json.dig(#{keys.map(&:dump).join(", ")})"
          [*text.lines(assign: "answer"), "user.memory[#{names.token_key}] = #{token}"]
        end

        # Rails gives a new session a new CSRF token, which the next page has.
        #: (Request, RequestText) -> Array[String]
        def form_lines_like(example, text)
          suffix = example.form_suffix
          page = "user.get #{suffix ? text.path(suffix) : '"/"'}"
          return [page, *text.lines, 'user.get "/", status: 200..404'] unless example.redirect?

          back = Regexp.escape("#{example.path.grep(String).join}#{suffix}")
          options = {"status" => nil, "redirect_to" => "%r{\\A(?!#{back})}"} #: Hash[String, String?]
          [page, *text.lines(assign: "answer", options:), "user.get answer.location, status: 200..404"]
        end

        # A rate limit on signing in would count all as one.
        #: (Row) -> Hash[String, Array[String | Part]]
        def own_address(account)
          {"X-Forwarded-For" => ["198.19.#{@accounts.labels.index(account.label)}.", Part.new(kind: "number")]}
        end

        #: (Row, Names) -> Array[String]?
        def form_lines(account, names)
          report = @report
          field = report&.sign_in_form&.login.to_s[/(\w+)\]?\z/, 1]
          column = [field, *USUAL_LOGINS].compact.find { |name| account.values[name] }
          return unless report&.sign_in_form && column

          login = names.of_row(Part.new(kind: "row", label: account.label, column:))
          [*Routing::SignIn.new(report).form_lines(login:), 'user.get "/", status: 200..404']
        end
      end
    end
  end
end
