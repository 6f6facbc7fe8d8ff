# frozen_string_literal: true

module Railgauge
  module Onboarding
    # All that probe/tasks/routes.rb found out about a Rails app.
    class RouteReport < Reading
      defaults models: [], account: nil, sign_in_form: nil, token_header: nil, headers: {}

      CENTRAL_MODELS = 3 #: Integer

      # In the order in which they are matched.
      attr_reader :routes #: Array[Route]
      attr_reader :models #: Array[Routing::Model]
      # Nil if the seeds have made none.
      attr_reader :account #: Routing::Account?
      # Nil if no page was found that asks for a password.
      attr_reader :sign_in_form #: SignInForm?
      # The header in which its controllers look for a token, if they do.
      attr_reader :token_header #: String?
      # Those that a proxy in front of the app would send.
      attr_reader :headers #: Hash[String, String]

      # @rbs override
      def self.stored_fields(object)
        account, page = object.values_at("account", "sign_in_page")
        super.merge(
          routes: object.fetch("routes").map { |route| Route.from_stored(route) },
          models: object.fetch("models").map { |model| Routing::Model.from_stored(model) },
          account: account && Routing::Account.from_stored(account),
          sign_in_form: page && SignInForm.on_page(page.fetch("path"), page.fetch("html")),
          headers: object.fetch("headers").compact
        )
      end

      # The ways to fill a route's path from rows, the likeliest first. None, if a parameter is not understood.
      # Both options are by parameter. Those under `values` are put in as they are.
      #: (Route, ?skew: Hash[String, Float], ?values: Hash[String, String]) -> Array[Routing::Path]
      def paths_of(route, skew: {}, values: {})
        Routing::PathFiller.new(route.with(values: route.values.merge(values)), self).paths(skew:)
      end

      # The model that a word of a path or a controller's name stands for.
      #: (String?) -> Routing::Model?
      def model_called(word)
        models.select { |model| model.words.include?(word.to_s) }.min_by { |model| model.name.size }
      end

      # Of those that have a page, the ones that the most others belong to, but for the accounts.
      #: () -> Array[Routing::Model]
      def central_models
        children = models.flat_map { |model| model.parents.values.uniq }.tally.except(account&.model.to_s)
        shown = routes.select { |route| route.own && route.action == "show" }.filter_map { |route| model_of(route) }
        parents = shown.uniq.select { |model| children.key?(model.name) }
        parents.sort_by { |model| [-children.fetch(model.name), model.name] }.first(CENTRAL_MODELS)
      end

      #: (String?) -> Routing::Model?
      def model_named(name) = models.find { |model| model.name == name }

      #: (Route) -> Routing::Model?
      def model_of(route)
        model_called(route.controller.tr("/", "_")) || model_called(route.controller.split("/").last)
      end
    end
  end
end
