# frozen_string_literal: true

module RailgaugeProbe
  # The user's Rack app, loaded as the variant asks, with the exception behind an error page kept.
  class App
    def self.load(builder)
      Listener.start
      Failure.announcing do
        # Rack 2 gives the app and its options, Rack 3 the app alone.
        loaded = builder.parse_file(File.expand_path("config.ru"))
        after_boot
        new(loaded.is_a?(Array) ? loaded.first : loaded)
      end
    end

    def self.after_boot
      ActiveSupport.on_load(:action_mailer) { self.perform_deliveries = false } if defined?(ActiveSupport.on_load)
      code = RailgaugeProbe.setting("after_boot")
      TOPLEVEL_BINDING.eval(code, "after_boot") if code
      Collector.after_boot
    end

    def initialize(app)
      @app = app
    end

    def call(env)
      response = @app.call(env)
      Failure.latest = env["action_dispatch.exception"] || env["sinatra.error"]
      response
    rescue Exception => error # standard:disable Lint/RescueException -- it is raised again
      Failure.latest = error
      raise
    end
  end
end
