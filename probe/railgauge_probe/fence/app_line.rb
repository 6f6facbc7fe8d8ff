# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Finds the line of the user's own code that has led to a refusal.
    module AppLine
      PROBE = File.expand_path("../..", __dir__).b
      LIBRARY = %r{/gems/|/lib/ruby/|/lib/jruby/|/stdlib/|/vendor_ruby/|\A<internal:|\Auri:}n

      # As the fields of a refusal. A library's own thread has none of the app's lines, and its nearest one stands in.
      def self.fields
        outside_probe = lines.reject { |line| line.start_with?("#{PROBE}/".b) }
        own = outside_probe.reject { |line| line =~ LIBRARY }
        copy = RailgaugeProbe.setting("slot").to_s.b
        {"line" => own.find { |line| line.start_with?(copy) } || own.first || outside_probe.first}
      end

      def self.lines
        caller_locations.map { |frame| "#{frame.absolute_path || frame.path}:#{frame.lineno}".b }
      end
    end
  end
end
