# frozen_string_literal: true

module RailgaugeProbe
  # Adds up what Rails spends on queries and views, for each kind of action.
  module Spending
    Totals = Struct.new(:db_time, :view_time, :queries)
    TOTALS = {}

    # These have `start` and `finish`, the form of subscriber that costs least in every version of Rails.
    module Queries
      def self.start(_name, _id, _payload)
        Thread.current[:railgauge_query_started] = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      end

      def self.finish(_name, _id, payload)
        totals = Thread.current[:railgauge_totals]
        return if totals.nil? || payload[:cached] || payload[:name] == "CACHE"

        totals.db_time += Process.clock_gettime(Process::CLOCK_MONOTONIC) - Thread.current[:railgauge_query_started]
        totals.queries += 1 unless payload[:name] == "SCHEMA"
      end
    end

    module Views
      def self.start(_name, _id, _payload)
      end

      def self.finish(_name, _id, payload)
        totals = Thread.current[:railgauge_totals]
        totals.view_time += payload[:view_runtime] / 1000.0 if totals && payload[:view_runtime]
      end
    end

    def self.watch
      return unless Proof.rails?

      @metrics = defined?(ActiveRecord) ? [:db_time, :view_time, :queries] : [:view_time]
      ActiveSupport::Notifications.subscribe("sql.active_record", Queries)
      ActiveSupport::Notifications.subscribe("process_action.action_controller", Views)
    end

    # Books what this thread spends from now on to the action with this label, or to none.
    def self.enter(label)
      Thread.current[:railgauge_totals] = label && (TOTALS[label] ||= Totals.new(0.0, 0.0, 0))
    end

    # Nothing outside Rails.
    def self.report
      return {"actions" => {}} unless defined?(@metrics)

      actions = {}
      # A request may add a label meanwhile.
      TOTALS.dup.each do |label, totals|
        actions[label] = totals.to_h.select { |metric, _| @metrics.include?(metric) }
      end
      {"actions" => actions}
    end
  end
end
