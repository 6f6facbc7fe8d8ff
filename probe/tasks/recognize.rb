# frozen_string_literal: true

require File.expand_path("config/environment")

module RailgaugeProbe
  # Asks a Rails app's router where logged requests go. Each line of the file in ARGV is "VERB PATH FORMAT".
  # It reports no value of a path that could be personal: each is replaced by a number.
  module RecognizeTask
    # A proxy logs these as the POST of the form that stood for them.
    HIDDEN_VERBS = %w[PATCH PUT DELETE].freeze
    OPTIONAL_PART = /\(([^()]*)\)/
    PARAMETER = /[:*]([a-zA-Z_]\w*)/
    CHOICE_OF_WORDS = /\A[\w|()-]+\z/

    # `sure` is false if a constraint said no, as it may for want of a session or a row.
    Match = Struct.new(:route, :prefix, :values, :sure)

    def self.run
      Rails.application.reload_routes!
      @env = plain_env
      @numbers = Hash.new { |numbers, value| numbers[value] = numbers.size }
      @targets = Hash.new { |targets, target| targets[target] = targets.size }
      answers = Hash.new { |known, line| known[line] = answer(*line.split(" ")) }
      requests = File.foreach(ARGV.fetch(0)).map { |line| answers[line] }
      Record.announce("recognize", "targets" => @targets.keys, "requests" => requests)
    end

    def self.plain_env
      headers = Site.report.fetch("headers")
      ::Rack::MockRequest.env_for("#{headers["X-Forwarded-Proto"] || "http"}://#{headers["Host"] || "localhost"}/")
    end

    # The number of its target, then the value of each part of that target's path. Empty if no route takes it.
    def self.answer(verb, path, format = nil)
      path = ActionDispatch::Journey::Router::Utils.normalize_path(path)
      verbs = (verb == "POST" && !format) ? [verb, *HIDDEN_VERBS] : [verb]
      matches = verbs.lazy.map { |tried| [tried, best_match(tried, path, format)] }.select(&:last)
      verb, match = matches.find { |_, found| found.sure } || matches.first
      match ? describe(verb, match, format) : []
    rescue ActionController::BadRequest, ArgumentError, EncodingError
      []
    end

    def self.best_match(verb, path, format)
      env = @env.merge("REQUEST_METHOD" => verb, "HTTP_ACCEPT" => mime_of(format) || "text/html")
      matches = matches_in(Rails.application.routes, env, path, "")
      matches.find(&:sure) || matches.first
    end

    # In the router's order, up to the first that is sure.
    def self.matches_in(routes, env, path, prefix)
      matches = []
      request = ActionDispatch::Request.new(env.merge("PATH_INFO" => path))
      routes.router.recognize(request) do |route, parameters|
        next if matches.any?(&:sure)

        request.path_parameters = parameters
        found = route.path.match(path)
        matches.concat(matches_of(route, request, found, env, prefix))
      end
      matches
    end

    # A mounted app may pass a request on, so only an engine's own routes can say that it takes it.
    def self.matches_of(route, request, found, env, prefix)
      if route.app.engine?
        rest = "/" + found.post_match.sub(%r{\A/}, "")
        return matches_in(route.app.rack_app.routes, env, rest, prefix + route.path.spec.to_s.chomp("/"))
      end

      values = found.names.zip(found.captures).to_h.compact
      [Match.new(route, prefix, values, route.path.anchored && allows?(route, request))]
    end

    # A constraint that asks who is signed in fails here. The scenario's users are signed in.
    def self.allows?(route, request)
      route.app.matches?(request)
    rescue
      route.app.dispatcher?
    end

    def self.describe(verb, match, format)
      route = match.route
      path = path_of(match)
      extension = match.values["format"] if mime_of(match.values["format"])
      asked = format unless extension || route.defaults[:format] || format == "html"
      target = {
        "verb" => verb, "path" => path, "controller" => route.defaults[:controller],
        "action" => route.defaults[:action], "redirect" => route.app.redirect?,
        "extension" => extension, "format" => (asked if mime_of(asked)), "accept" => mime_of(asked)
      }
      values = path.scan(PARAMETER).flatten.map { |name| stand_in(route, name, match.values[name].to_s) }
      [@targets[target], *values]
    end

    # With those of its optional parts that the request had, and without its format.
    def self.path_of(match)
      path = match.prefix + match.route.path.spec.to_s.sub("(.:format)", "")
      while path.match?(OPTIONAL_PART)
        path = path.sub(OPTIONAL_PART) do |part|
          names = part.scan(PARAMETER).flatten
          (names.any? && names.all? { |name| match.values.key?(name) }) ? part[1..-2] : ""
        end
      end
      path = path.sub(/\.:format\z/, "").squeeze("/").sub(%r{(?<=.)/\z}, "")
      path.empty? ? "/" : path
    end

    def self.mime_of(format)
      type = Mime[format] if format
      type&.to_s
    end

    def self.stand_in(route, name, value)
      harmless?(route, name, value) ? value : @numbers[value]
    end

    # A page's number, or a word that the app's own code spells out.
    def self.harmless?(route, name, value)
      return value.match?(/\A\d{1,3}\z/) if name == "page"
      return true if name.match?(/locale|lang/) && I18n.available_locales.map(&:to_s).include?(value)

      rule = route.path.requirements[name.to_sym]
      rule.is_a?(Regexp) && rule.source.match?(CHOICE_OF_WORDS) && rule.source.scan(/[\w-]+/).include?(value)
    end
  end
end

RailgaugeProbe::RecognizeTask.run
