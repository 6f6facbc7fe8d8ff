# frozen_string_literal: true

require File.expand_path("config/environment")
%w[account controller model visitor table].each { |part| require_relative "routes/#{part}" }

module RailgaugeProbe
  # Reports what a Rails app's controllers offer, which models stand behind them, and how to sign in.
  module RoutesTask
    def self.run
      Rails.application.reload_routes!
      Rails.application.eager_load!
      account = Account.find
      table = Table.new(Rails.application.routes)
      visitor = Visitor.new(Site.report["headers"])
      Record.announce("routes", {
        "routes" => table.report(visitor.links_at_home),
        "models" => Model.classes.map { |model| Model.new(model, account && account.model).report },
        "account" => account && account.report,
        "sign_in_page" => visitor.sign_in_page(table.sign_in_paths),
        "token_header" => Controller.token_header,
        "headers" => visitor.headers
      })
    end
  end
end

RailgaugeProbe::RoutesTask.run
