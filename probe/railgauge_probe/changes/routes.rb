# frozen_string_literal: true

module RailgaugeProbe
  module Changes
    # The routes of a Rails app that lead to a controller's action.
    module Routes
      def self.report
        routes = Proof.rails? ? ::Rails.application.routes.routes.to_a : []
        {"routes" => routes.select { |route| route.defaults[:action] }.map { |route| describe(route) }}
      end

      # Without the optional parts of its path, such as "(.:format)". Before Rails 5, a verb is a pattern.
      def self.describe(route)
        path = route.path.spec.to_s.gsub(/(?<optional>\((?:[^()]|\g<optional>)*\))/, "")
        verb = route.verb.to_s[/[A-Z]+/] || "GET"
        ["#{route.defaults[:controller]}##{route.defaults[:action]}", "#{verb} #{path.empty? ? "/" : path}"]
      end
    end
  end
end
