# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Proposes a sign-in and actions from what a Rails app said of its routes.
    class RouteDrafts
      MOST = 12 #: Integer
      PASSWORD = "Railgauge-sample-1" #: String
      # These end a session, or have no meaning for a user who is signed in.
      AVOIDED = /session|password|registration|confirmation|unlock|omniauth|log_?(in|out)|sign_?(in|out|up)|destroy|delete/ #: Regexp

      # @rbs @routes: Array[Hash[String, untyped]]
      # @rbs @sign_in: Hash[String, untyped]?

      #: (Hash[String, untyped]) -> void
      def initialize(report)
        @routes = report.fetch("routes").select { |route| route["own"] && !"#{route["controller"]}##{route["action"]}".match?(AVOIDED) }
          .uniq { |route| route.values_at("controller", "action", "verb") }
        @sign_in = report["sign_in"]
      end

      # The write is an update, since creating rows would make a list slower with every action.
      #: () -> Array[Draft]
      def actions = (readable.map { |route| read(route) }.first(MOST - 3) + @routes.filter_map { |route| update(route) }.first(3))

      #: () -> Array[String]?
      def sign_in
        found = @sign_in or return
        login = found["login"].to_s
        fields = {login => Literal::Code.new(source: "\"railgauge\#{user.number}#{"@example.com" if login.include?("email")}\""), "password" => PASSWORD}
        first = readable.first
        [
          ("user.get #{path(first)}, status: 200..303 # The app returns here after signing in" if first),
          "user.get #{Literal.of(found["page"])}",
          "# Each user has its own address, or a rate limit on signing in would count them as one.",
          "user.post #{Literal.of(found["post"])}, form: #{Literal.of(found["scope"] ? {found["scope"] => fields} : fields)},",
          "  headers: {\"X-Forwarded-For\" => \"198.18.\#{user.number / 250}.\#{user.number % 250}\"}, redirect_to: %r{\\A(?!#{Regexp.escape(found["page"])})}"
        ].compact
      end

      private

      #: () -> Array[Hash[String, untyped]]
      def readable
        @routes.select { |route| route["verb"].include?("GET") && !%w[new edit].include?(route["action"]) && fillable?(route) }
      end

      #: (Hash[String, untyped]) -> bool
      def fillable?(route) = !route["path"].sub(":id", route["ids"].to_a.empty? ? ":" : "").match?(/[:*]/)

      #: (Hash[String, untyped]) -> Draft
      def read(route) = Draft.new(name: name(route), weight: 3, lines: ["user.get #{path(route)}"])

      #: (Hash[String, untyped]) -> Draft?
      def update(route)
        return unless route["action"] == "update" && route["verb"].include?("PATCH") && fillable?(route) && route["fields"].to_a.any?

        edit = @routes.find { |each| each.values_at("controller", "action") == [route["controller"], "edit"] && fillable?(each) } or return
        form = {route["param"] => {route["fields"].first => Literal::Code.new(source: "user.words(4)")}}
        Draft.new(name: name(route), lines: [
          "id = #{pick(route)}", "user.get #{path(edit, "id")}", "user.patch #{path(route, "id")}, form: #{Literal.of(form)}, redirect_to: #{elsewhere}"
        ])
      end

      #: () -> String
      def elsewhere = @sign_in ? "%r{\\A(?!#{Regexp.escape(@sign_in&.fetch("page"))})}" : "%r{\\A/}"

      #: (Hash[String, untyped]) -> String
      def name(route) = "#{route["controller"]}_#{route["action"]}"

      #: (Hash[String, untyped], ?String) -> String
      def path(route, id = pick(route)) = Literal.of(route["path"]).sub(":id") { "\#{#{id}}" }

      #: (Hash[String, untyped]) -> String
      def pick(route)
        ids = route["ids"].to_a.map { |id| id.match?(/\A[1-9]\d*\z/) ? id.to_i : id }
        unbroken = ids.size > 1 && ids.all?(Integer) && ids.max - ids.min == ids.size - 1
        unbroken ? "user.rand(#{ids.min}..#{ids.max})" : "user.pick(#{Literal.of(ids)})"
      end
    end
  end
end
