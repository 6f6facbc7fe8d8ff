# frozen_string_literal: true

require_relative "../clock"
require_relative "patch"
require_relative "timer"

module RailgaugeProbe
  module Database
    # Sees each round trip that a driver makes, or would make if its database were across a network.
    module RoundTrips
      TIMER = Timer.new(:railgauge_round_trip_started)
      # One for TCP and one to log in, which is the least that any server takes.
      TO_CONNECT = 2

      @latency = nil
      @ledger = nil

      class << self
        # Latency and Ledger, or nil for one that is not in use.
        attr_accessor :latency, :ledger

        # Each of these makes the driver's call by yielding.
        def query
          make(1, 1) { yield }
        end

        # Such as a ping, or the preparing of a statement.
        def command
          make(1, 0) { yield }
        end

        def connect
          make(TO_CONNECT, 0) { yield }
        end

        # For more of a result that has arrived.
        def read
          ledger ? make(0, 0) { yield } : yield
        end

        # The program goes on without the reply. All that it sends before it asks for one shares a round trip.
        def post(connection, queries)
          connection.instance_variable_set(:@railgauge_due, latency.due(1)) if latency && !TIMER.running?
          make(0, queries) { yield }
        end

        def collect(connection)
          return yield unless connection.instance_variable_defined?(:@railgauge_due) || ledger

          make(0, 0) do
            await_reply(connection)
            yield
          end
        end

        def make(trips, queries)
          return yield if TIMER.running?

          mark = ledger && ledger.mark
          TIMER.start
          begin
            latency.wait_till(latency.due(trips)) if latency && trips > 0
            yield
          ensure
            seconds = TIMER.stop
            ledger.book(seconds, queries, mark) if ledger
          end
        end

        # The table has a pattern for the names of methods, by the call that stands in front of them.
        def watch(class_name, table)
          Guards.on_load(class_name) do |driver|
            table.each do |call, pattern|
              Patch.own_names(driver).grep(pattern).each { |name| patch(driver, name, "#{self}.#{call}") }
            end
          end
        end

        # The call is source, to which a block is added.
        def patch(driver, name, call)
          Patch.apply(driver, name, "*arguments, &block") do |original|
            "block = #{self}.apart(block) if block_given?; #{call} { #{original}(*arguments, &block) }"
          end
        end

        # A driver may hand its result to a block, whose queries are others.
        def apart(block)
          proc { |result| TIMER.paused { block.call(result) } }
        end

        private

        def await_reply(connection)
          return unless connection.instance_variable_defined?(:@railgauge_due)

          latency.wait_till(connection.remove_instance_variable(:@railgauge_due))
        end
      end
    end
  end
end

require_relative "drivers"
require_relative "sqlite"
