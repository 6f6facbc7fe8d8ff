# frozen_string_literal: true

module RailgaugeProbe
  # The user's Rack app, loaded as the variant asks, with the exception behind an error page kept.
  class App
    # Under Railgauge's own Puma.
    def self.load(builder)
      Listener.start
      Failure.announcing do
        # Rack 2 gives the app and its options, Rack 3 the app alone.
        loaded = builder.parse_file(File.expand_path("config.ru"))
        after_boot
        new(loaded.is_a?(Array) ? loaded.first : loaded)
      end
    end

    # Under a server that Railgauge does not configure, the app is caught where config.ru hands it over.
    def self.catch_from(builder)
      Guards.wrap(builder, :run) do |original, (app), block|
        next original.call(*[app].compact, &block) unless called_by_rackup_file?

        after_boot
        original.call(new(app || block))
      end
    end

    # Libraries use builders too, for apps of their own.
    def self.called_by_rackup_file?
      nearest_outside_probe = caller.find { |frame| !frame.start_with?(__dir__) }
      nearest_outside_probe.to_s =~ /\.ru:\d/
    end

    def self.after_boot
      return if defined?(@booted)

      @booted = true
      Spending.watch
      Site.watch
      watch_reached if RailgaugeProbe.on?("reached")
      RailgaugeProbe.finish_boot
    end

    def self.watch_reached
      require_relative "reached"
      Reached.watch
    end

    # The workers of a server that Railgauge does not configure are known by their first request.
    def self.announce_worker
      return if @pid == Process.pid

      @pid = Process.pid
      Listener.start
      Record.announce("serving")
    end

    def initialize(app)
      @app = app
      @foreign_server = !RailgaugeProbe.setting("command").nil?
      @under_load = RailgaugeProbe.setting("mode") == "throughput"
      @watches_waits = RailgaugeProbe.on?("waits")
    end

    def call(env)
      App.announce_worker if @foreign_server
      Turnstile.pass if @under_load
      label = env["HTTP_X_RAILGAUGE_ACTION"]
      Spending.enter(label)
      wait_mark = Waits.enter if @watches_waits
      timeline = Timeline.open(label) if label
      response = @app.call(env)
      error = env["action_dispatch.exception"] || env["sinatra.error"]
      Failure.latest = error if error
      response
    rescue Exception => error # standard:disable Lint/RescueException -- it is raised again
      Failure.latest = error
      raise
    ensure
      timeline.close if timeline
      Waits.leave(label, wait_mark) if @watches_waits && label
    end
  end
end
