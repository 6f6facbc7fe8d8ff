# frozen_string_literal: true

# Reports how to sign in to a Rails app, and what its own controllers offer.
require File.expand_path("config/environment")

module Routes
  TEXT = [:string, :text].freeze
  # Changing these could lock a user out, or break a link.
  FRAGILE = /password|email|login|slug|token|key|digest|type|state|status|url|role|code/

  def self.all
    Rails.application.reload_routes!
    Rails.application.routes.routes.select { |route| route.defaults[:controller] && !route.internal }
  end

  def self.path(route)
    route.path.spec.to_s.gsub(/\([^()]*\)/, "").sub(/\A\z/, "/")
  end

  def self.model(route)
    found = route.defaults[:controller].split("/").last.classify.safe_constantize
    found if found.respond_to?(:table_exists?) && found.table_exists?
  end

  def self.describe(route)
    model = model(route)
    {
      "verb" => route.verb.to_s, "path" => path(route), "controller" => route.defaults[:controller], "action" => route.defaults[:action],
      "own" => File.file?("app/controllers/#{route.defaults[:controller]}_controller.rb")
    }.merge(model ? records(model) : {})
  end

  def self.records(model)
    field = model.columns.find { |column| TEXT.include?(column.type) && column.name !~ FRAGILE }
    {"ids" => model.first(20).map(&:to_param), "param" => model.model_name.param_key, "fields" => [field].compact.map(&:name)}
  end

  def self.sign_in(routes)
    mapping = Devise.mappings.values.first if defined?(Devise)
    controller = mapping ? mapping.controllers[:sessions] : "sessions"
    page, post = %w[new create].map { |action| routes.find { |route| route.defaults.values_at(:controller, :action) == [controller, action] } }
    known = mapping || File.file?("app/controllers/concerns/authentication.rb")
    return unless page && post && known

    login = mapping ? Array(mapping.to.authentication_keys).flatten.first : "email_address"
    {"kind" => mapping ? "Devise" : "Rails", "page" => path(page), "post" => path(post), "scope" => (mapping.name if mapping), "login" => login}
  end
end

routes = Routes.all
RailgaugeProbe::Record.announce("routes", RailgaugeProbe::Site.report.merge("routes" => routes.map { |route| Routes.describe(route) }, "sign_in" => Routes.sign_in(routes)))
