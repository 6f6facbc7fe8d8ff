# frozen_string_literal: true

module RailgaugeProbe
  # Adds up, for each kind of action, how long its requests have waited for the GVL and for a connection of a pool.
  module Waits
    Totals = Struct.new(:gvl_time, :pool_time)
    TOTALS = {}
    # By class, the method in which a thread waits for a connection.
    POOLS = {
      "ActiveRecord::ConnectionAdapters::ConnectionPool::Queue" => :wait_poll,
      "ConnectionPool::TimedStack" => :pop,
      "Sequel::ShardedThreadedConnectionPool" => :acquire,
      "Sequel::ShardedTimedQueueConnectionPool" => :acquire,
      "Sequel::ThreadedConnectionPool" => :acquire,
      "Sequel::TimedQueueConnectionPool" => :acquire
    }.freeze

    @gvl = @gvl_asked = @pools = false

    # Before the app loads.
    def self.watch
      POOLS.each do |class_name, method_name|
        Guards.on_load(class_name) { @pools = true }
        Guards.wrap(class_name, method_name) do |original, arguments, block|
          in_pool { original.call(*arguments, &block) }
        end
      end
    end

    # In each process that serves, so that no fork comes after it.
    def self.watch_gvl
      return if @gvl_asked

      @gvl_asked = true
      @gvl = require_relative("../profiler/gvl") if RailgaugeProbe.setting("gvl_extension")
    end

    # Gives the mark for `leave`.
    def self.enter
      watch_gvl
      Thread.current[:railgauge_pool_seconds] = 0.0
      RailgaugeGvl.waited_seconds if @gvl
    end

    def self.leave(label, mark)
      totals = (TOTALS[label] ||= Totals.new(0.0, 0.0))
      totals.gvl_time += RailgaugeGvl.waited_seconds - mark if mark
      totals.pool_time += Thread.current[:railgauge_pool_seconds].to_f
    end

    # Of one action, by metric. A wait that nothing watches is left out.
    def self.report(label)
      totals = TOTALS[label]
      watched = {gvl_time: @gvl, pool_time: @pools}
      totals ? totals.to_h.select { |metric, _| watched[metric] } : {}
    end

    def self.in_pool
      started_at = Clock.now
      yield
    ensure
      waited = Clock.now - started_at
      Thread.current[:railgauge_pool_seconds] = Thread.current[:railgauge_pool_seconds].to_f + waited
    end
  end
end
