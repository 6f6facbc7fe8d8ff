# frozen_string_literal: true

module RailgaugeProbe
  module Changes
    # The routes of a Rails app that lead to a controller's action.
    module Routes
      def self.report
        described = Work.watching { to_actions.map { |route| describe(route) } } if Proof.rails?
        {"routes" => described || []}
      end

      def self.to_actions
        ::Rails.application.routes.routes.select { |route| route.defaults[:action] }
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
