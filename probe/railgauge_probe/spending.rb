# frozen_string_literal: true

require_relative "database/libraries"

module RailgaugeProbe
  # Adds up what the app spends on queries, views and the like, for each kind of action.
  module Spending
    Totals = Struct.new(:label, :db_time, :view_time, :queries, :outside_time, :outside_calls)
    # Those of the totals that something in this process watches.
    METRICS = []
    TOTALS = {}
    ONE_AT_A_TIME = RailgaugeProbe.setting("mode") == "latency"

    @latest = nil
    @following = false

    # Holds a thread that serves requests. Ruby adds the threads that it starts, which so know whom they work for.
    class Crew < ThreadGroup
      attr_accessor :totals, :timeline

      def self.of_this_thread
        thread = Thread.current
        thread.thread_variable_get(:railgauge_crew) || thread.thread_variable_set(:railgauge_crew, new.add(thread))
      end
    end

    # These have `start` and `finish`, the form of subscriber that costs least in every version of Rails.
    module Queries
      def self.start(_name, _id, _payload)
        Thread.current[:railgauge_query_started] = Clock.now
        Thread.current[:railgauge_query_mark] = Timeline.mark
      end

      # Rails sends a BEGIN from within the first query of its transaction, which so has only the rest left to book.
      def self.finish(_name, _id, payload)
        return if cached?(payload) || Database::Libraries.republished?(payload)

        now = Clock.now
        book(payload, now - Thread.current[:railgauge_query_started])
        Thread.current[:railgauge_query_started] = now
        Timeline.book(:in_database, Thread.current[:railgauge_query_mark])
      end

      # A query of `load_async` is told of only when its result is read, by the thread that reads it.
      def self.publish_event(event)
        return if cached?(event.payload)

        book(event.payload, event.duration / 1000.0)
        Timeline.book_last(:in_database, event.payload[:lock_wait].to_f / 1000)
      end

      def self.cached?(payload)
        payload[:cached] || payload[:name] == "CACHE"
      end

      def self.book(payload, seconds)
        totals = Spending.current
        return unless totals

        totals.db_time += seconds
        totals.queries += 1 unless payload[:name] == "SCHEMA"
      end
    end

    module Views
      def self.start(_name, _id, _payload)
      end

      def self.finish(_name, _id, payload)
        totals = Spending.current
        totals.view_time += payload[:view_runtime] / 1000.0 if totals && payload[:view_runtime]
      end
    end

    # A watcher names the totals that it adds to. No others are reported, since their zeros would be no readings.
    def self.measures(*metrics)
      METRICS.concat(metrics - METRICS)
      follow_requests
    end

    # Makes `current` right under concurrent load too, which costs each request a little.
    def self.follow_requests
      @following = true
    end

    def self.watch
      Database::Libraries.watch
      return unless Proof.rails?

      measures(:view_time)
      ActiveSupport::Notifications.subscribe("process_action.action_controller", Views)
      Timeline.watch_views
    end

    # Books what this request spends from now on to the action with this label, or to none.
    def self.enter(label)
      @latest = label && (TOTALS[label] ||= Totals.new(label, *Totals.members.drop(1).map { 0 }))
      return if ONE_AT_A_TIME || !@following

      totals = TOTALS[label]
      Thread.current[:railgauge_totals] = totals
      Crew.of_this_thread.totals = totals
    end

    # The totals of the action that this fiber works for. With one action at a time, all work for the latest.
    def self.current
      return @latest if ONE_AT_A_TIME

      crew = Thread.current.group
      Thread.current[:railgauge_totals] || (crew.is_a?(Crew) ? crew.totals : @latest)
    end

    def self.report
      # Rails times views by the program's clock.
      metrics = Clock.faked? ? METRICS - [:view_time] : METRICS
      actions = Timeline.report
      # A request may add a label meanwhile.
      TOTALS.dup.each do |label, totals|
        measured = totals.to_h.select { |metric, _| metrics.include?(metric) }
        measured.merge!(Waits.report(label)) if RailgaugeProbe.on?("waits")
        actions[label] = measured.merge(actions.fetch(label, {}))
      end
      {"actions" => actions}
    end
  end
end
