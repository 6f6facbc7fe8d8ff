# frozen_string_literal: true

require File.expand_path("config/environment")

module RailgaugeProbe
  # Reports how to sign in to a Rails app, and what its own controllers offer.
  module RoutesTask
    MOST_IDS = 20
    TEXT_TYPES = [:string, :text].freeze
    # Changing these could lock a user out, or break a link.
    FRAGILE_FIELD = /password|email|login|slug|token|key|digest|type|state|status|url|role|code/
    # The generator of Rails' own authentication writes this.
    AUTHENTICATION_FILE = "app/controllers/concerns/authentication.rb"

    def self.run
      routes = controller_routes
      findings = {"routes" => routes.map { |route| describe_route(route) }, "sign_in" => describe_sign_in(routes)}
      Record.announce("routes", Site.report.merge(findings))
    end

    def self.controller_routes
      Rails.application.reload_routes!
      Rails.application.routes.routes.select { |route| route.defaults[:controller] && !route.internal }
    end

    def self.describe_route(route)
      controller = route.defaults[:controller]
      description = {
        "verb" => route.verb.to_s,
        "path" => path_of(route),
        "controller" => controller,
        "action" => route.defaults[:action],
        "own" => File.file?("app/controllers/#{controller}_controller.rb")
      }
      model = model_of(controller)
      model ? description.merge(describe_model(model)) : description
    end

    # Without its optional parts, such as "(.:format)".
    def self.path_of(route)
      path = route.path.spec.to_s.gsub(/\([^()]*\)/, "")
      path.empty? ? "/" : path
    end

    def self.model_of(controller)
      model = controller.split("/").last.classify.safe_constantize
      model if model.respond_to?(:table_exists?) && model.table_exists?
    end

    def self.describe_model(model)
      safe_columns = model.columns.select { |column| TEXT_TYPES.include?(column.type) && column.name !~ FRAGILE_FIELD }
      {
        "ids" => model.first(MOST_IDS).map(&:to_param),
        "param" => model.model_name.param_key,
        "fields" => safe_columns.first(1).map(&:name)
      }
    end

    def self.describe_sign_in(routes)
      mapping = Devise.mappings.values.first if defined?(Devise)
      if mapping
        login = Array(mapping.to.authentication_keys).flatten.first
        form = {"kind" => "Devise", "scope" => mapping.name, "login" => login}
        with_paths(form, routes, mapping.controllers[:sessions])
      elsif File.file?(AUTHENTICATION_FILE)
        with_paths({"kind" => "Rails", "login" => "email_address"}, routes, "sessions")
      end
    end

    # Nil unless the controller both shows the form and takes it.
    def self.with_paths(form, routes, controller)
      page = find_route(routes, controller, "new")
      post = find_route(routes, controller, "create")
      form.merge("page" => path_of(page), "post" => path_of(post)) if page && post
    end

    def self.find_route(routes, controller, action)
      routes.find { |route| route.defaults[:controller] == controller && route.defaults[:action] == action }
    end
  end
end

RailgaugeProbe::RoutesTask.run
