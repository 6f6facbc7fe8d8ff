# frozen_string_literal: true

module Railgauge
  module Onboarding
    # All that probe/tasks/routes.rb found out about a Rails app.
    class RouteReport < Value
      attr_reader :routes #: Array[Route]
      # Nil if the app has no scheme that is known.
      attr_reader :sign_in_form #: SignInForm?
      # Those that a proxy in front of the app would send.
      attr_reader :headers #: Hash[String, String]

      #: (Hash[String, untyped]) -> RouteReport
      def self.from_probe(event)
        form = event["sign_in"]
        new(
          routes: event.fetch("routes").map { |route| Route.from_stored(route) },
          sign_in_form: form && SignInForm.from_stored(form),
          headers: event.fetch("headers").compact
        )
      end
    end
  end
end
