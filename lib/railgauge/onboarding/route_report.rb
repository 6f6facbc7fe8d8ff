# frozen_string_literal: true

module Railgauge
  module Onboarding
    # All that probe/tasks/routes.rb found out about a Rails app.
    class RouteReport < Reading
      attr_reader :routes #: Array[Route]
      # Nil if the app has no scheme that is known.
      attr_reader :sign_in_form #: SignInForm?
      # Those that a proxy in front of the app would send.
      attr_reader :headers #: Hash[String, String]

      # @rbs override
      def self.stored_fields(object)
        form = object["sign_in"]
        {
          routes: object.fetch("routes").map { |route| Route.from_stored(route) },
          sign_in_form: form && SignInForm.from_stored(form),
          headers: object.fetch("headers").compact
        }
      end
    end
  end
end
