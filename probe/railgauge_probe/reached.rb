# frozen_string_literal: true

module RailgaugeProbe
  # Names in each response the controller's action that ran. Only `init` asks for it, and no timed process loads it.
  module Reached
    HEADER = "x-railgauge-reached"

    # An action that a filter turned away, or that raised, has not run.
    def self.watch
      App.send(:prepend, self)
      return unless Proof.rails?

      ActiveSupport::Notifications.subscribe("halted_callback.action_controller") do
        Thread.current[:railgauge_halted] = true
      end
      ActiveSupport::Notifications.subscribe("process_action.action_controller") do |*, payload|
        ran = !Thread.current[:railgauge_halted] && payload[:status].to_i.between?(200, 399)
        controller = payload[:controller].sub(/Controller\z/, "").underscore
        Thread.current[:railgauge_reached] = "#{controller}##{payload[:action]}" if ran
      end
    end

    def call(env)
      # Many tries fail, and each must be told by its own exception.
      Failure.latest = Thread.current[:railgauge_reached] = Thread.current[:railgauge_halted] = nil
      status, headers, body = super
      reached = Thread.current[:railgauge_reached]
      [status, reached ? headers.merge(HEADER => reached) : headers, body]
    end
  end
end
