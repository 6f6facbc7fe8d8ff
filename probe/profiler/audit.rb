# frozen_string_literal: true

%w[sites tally records queries plans requests].each { |part| require_relative "audit/#{part}" }

module RailgaugeProbe
  # Notes all that Evidence does, and what a patch needs besides: where relations are built, what becomes of their
  # records, and how the database plans each query.
  module Audit
    PARTIALS = Tally.new

    def self.start
      Evidence.start
      watch_partials if defined?(::ActiveSupport::Notifications)
      return unless defined?(::ActiveRecord::Base)

      Records.watch
      Queries.watch
    end

    def self.stop
      survey = {"requests" => Requests.report, "partials" => PARTIALS.to_a}
      survey.merge!(Records.report, Queries.report) if defined?(::ActiveRecord::Base)
      Evidence.stop.merge("survey" => survey)
    end

    def self.watch_partials
      ::ActiveSupport::Notifications.subscribe("render_partial.action_view") do |_, started, finished, _, _|
        file, line = Sites.nearest
        PARTIALS.add({file: file, line: line, label: Requests.label}, seconds: finished - started) if file
      end
    end

    chosen = RailgaugeProbe.setting("profile") == "audit"
    App.send(:prepend, Requests::Around) if chosen && defined?(RailgaugeProbe::App)
  end
end
