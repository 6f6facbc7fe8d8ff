# frozen_string_literal: true

module RailgaugeProbe
  module Outside
    # Modules that tell a socket's Line of all that passes. Each names the lowest methods, so nothing is told twice.
    module Taps
      def self.build(writers, readers)
        tap = Module.new
        writers.each { |name| define(tap, name, "@railgauge_line.write(arguments) { super }") }
        readers.each { |name| define(tap, name, "@railgauge_line.read(super)") }
        tap
      end

      def self.define(tap, name, body)
        tap.module_eval("def #{name}(*arguments) #{body} end", __FILE__, __LINE__)
        tap.send(:ruby2_keywords, name) if tap.respond_to?(:ruby2_keywords, true)
      end

      PLAIN = build(%w[write write_nonblock syswrite], %w[read read_nonblock readpartial sysread gets readline])
      SECURE = build(%w[syswrite syswrite_nonblock], %w[sysread sysread_nonblock])
    end
  end
end
