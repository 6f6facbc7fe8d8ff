# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Finds the line of the user's own code that has led to a refusal.
    module AppLine
      PROBE = File.expand_path("../..", __dir__).b
      LIBRARY = %r{/gems/|/lib/ruby/|/lib/jruby/|/stdlib/|/vendor_ruby/|\A<internal:|\Auri:}n
      WEB_CLIENT = %r{/net/http\b|/(?:lib|vendor_ruby)/(?:http|excon|httpx|httpclient)/}n
      # A client is this near to the socket that it opens, with the probe's own frames between.
      NEAR_FRAMES = 30

      # As the fields of a refusal. A library's own thread has none of the app's lines, and its nearest one stands in.
      def self.fields
        own = own_lines
        copy = RailgaugeProbe.setting("slot").to_s.b
        line = own.find { |candidate| candidate.start_with?(copy) } || own.first || lines_outside_probe.first
        {"line" => line, "web" => in_web_client?}
      end

      def self.own_lines
        lines_outside_probe.reject { |line| line =~ LIBRARY }
      end

      def self.in_web_client?
        caller_locations(1, NEAR_FRAMES).any? { |frame| frame.path.to_s.b =~ WEB_CLIENT }
      end

      def self.lines_outside_probe
        lines.reject { |line| line.start_with?("#{PROBE}/".b) }
      end

      def self.lines
        caller_locations.map { |frame| "#{frame.absolute_path || frame.path}:#{frame.lineno}".b }
      end
    end
  end
end
