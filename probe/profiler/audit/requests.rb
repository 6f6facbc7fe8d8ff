# frozen_string_literal: true

module RailgaugeProbe
  module Audit
    # Keeps the time and the reply's size of each request, by its action's label.
    module Requests
      Totals = Struct.new(:times, :bytes)
      TOTALS = Hash.new { |all, label| all[label] = Totals.new([], 0) }

      # Stands in for a reply's body.
      class CountedBody
        def initialize(body, totals)
          @body = body
          @totals = totals
        end

        def each
          @body.each do |part|
            @totals.bytes += part.bytesize
            yield part
          end
        end

        def close
          @body.close if @body.respond_to?(:close)
        end
      end

      # Is put in front of the app.
      module Around
        def call(env)
          Requests.label = env["HTTP_X_RAILGAUGE_ACTION"]
          return super unless Session.actions && Requests.label

          totals = TOTALS[Requests.label]
          started = Clock.now
          status, headers, body = super
          totals.times << Clock.now - started
          [status, headers, body.respond_to?(:each) ? CountedBody.new(body, totals) : body]
        end
      end

      class << self
        # That of the latest. Its jobs run in another process, where this is nil.
        attr_accessor :label

        def report
          TOTALS.map { |label, totals| {label: label, seconds: totals.times, bytes: totals.bytes} }
        end
      end
    end
  end
end
