# frozen_string_literal: true

module RailgaugeProbe
  module RoutesTask
    # The routes that lead to a controller, with those of mounted engines.
    class Table
      SIGN_IN = %r{/(log[_-]?in|sign[_-]?in|sessions?/new)\z}
      SIGN_IN_ACTION = /sessions#new\z|#(log_?in|sign_?in)\z/
      # A constraint that lists its values, such as /en|de/.
      FIRST_CHOICE = /\A\(?(?:\?:)?([\w-]+)(?:\|[\w-]+)*\)?\z/

      Entry = Struct.new(:route, :prefix) do
        def spec
          "#{prefix}#{route.path.spec}"
        end

        # Without its optional parts, such as "(.:format)".
        def path
          required = spec
          required = required.gsub(/\([^()]*\)/, "") while required =~ /\([^()]*\)/
          "/#{required}".squeeze("/").sub(%r{(?<=.)/\z}, "")
        end

        def target
          route.defaults.values_at(:controller, :action).join("#")
        end

        def get?
          route.verb.to_s.empty? || route.verb.to_s.include?("GET")
        end

        def match?(link)
          get? && link.start_with?(prefix) && route.path.to_regexp =~ link.sub(prefix, "")
        end
      end

      def initialize(route_set)
        @entries = entries_of(route_set, "")
        @controllers = Hash.new { |known, path| known[path] = Controller.new(path) }
      end

      # The links are the paths that the home page leads to.
      def report(links)
        linked = links.map { |link| @entries.find { |entry| entry.match?(link) } }
        @entries.map { |entry| describe(entry).merge("links" => linked.count { |other| other.equal?(entry) }) }
      end

      # Where a form for signing in may be, with those of admins last.
      def sign_in_paths
        entries = @entries.select { |entry| entry.get? && (entry.path =~ SIGN_IN || entry.target =~ SIGN_IN_ACTION) }
        paths = entries.map(&:path).uniq.reject { |path| path =~ /[:*]/ }
        paths.partition { |path| !path.include?("admin") }.flatten
      end

      private

      def entries_of(route_set, prefix)
        route_set.routes.reject(&:internal).flat_map do |route|
          entry = Entry.new(route, prefix)
          next [entry] if route.defaults[:controller]

          engine = route.app.respond_to?(:app) && route.app.app
          (engine.is_a?(Class) && engine < Rails::Engine) ? entries_of(engine.routes, entry.path.chomp("/")) : []
        end
      end

      def describe(entry)
        defaults = entry.route.defaults
        controller = @controllers[defaults[:controller]]
        {
          "verb" => entry.route.verb.to_s,
          "spec" => entry.spec,
          "path" => entry.path,
          "controller" => defaults[:controller],
          "action" => defaults[:action],
          "own" => controller.own_action?(defaults[:action]),
          "format" => defaults[:format] || ("json" if controller.json_only?(defaults[:action])),
          "values" => known_values(entry.route)
        }
      end

      # For the parameters that name no row.
      def known_values(route)
        route.path.names.each_with_object({}) do |name, values|
          constraint = route.requirements[name.to_sym]
          value = route.defaults[name.to_sym]
          value ||= I18n.default_locale if name == "locale"
          value ||= constraint.source[FIRST_CHOICE, 1] if constraint.is_a?(Regexp)
          values[name] = value.to_s if value
        end
      end
    end
  end
end
