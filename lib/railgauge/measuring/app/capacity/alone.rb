# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # Actions that have a server to themselves: what they take is the least that any rate can give.
        class Alone
          WANTED_ACTIONS = 100 #: Integer
          FEWEST_ACTIONS = 20 #: Integer
          # Before the limit is called missed, it plays this many times as much. One stall of the machine proves
          # nothing.
          PATIENCE = 3 #: Integer

          attr_reader :durations #: Array[Float]

          # @rbs @server: Server
          # @rbs @limit_seconds: Float
          # @rbs @glance_seconds: Float
          # @rbs @before: Hash[String, Float]
          # @rbs @spent: Hash[String, Float]

          #: (Server, limit_seconds: Float, glance_seconds: Float) -> void
          def initialize(server, limit_seconds:, glance_seconds:)
            @server = server
            @limit_seconds = limit_seconds
            @glance_seconds = glance_seconds
            @durations = []
            @before = totals
            @spent = {}
          end

          #: (Traffic::Step) -> void
          def play(step) = durations.concat(@server.play_together([step], rate: nil).durations)

          #: () -> bool
          def enough?
            return false if durations.size < FEWEST_ACTIONS

            patience = holds? ? 1 : PATIENCE
            durations.size >= WANTED_ACTIONS * patience || durations.sum(0.0) >= @glance_seconds / 2 * patience
          end

          #: () -> void
          def stop
            @spent = ProbeClient::Totals.growth(from: @before, to: totals)
          end

          #: () -> bool
          def holds? = Limit.p99(durations) <= @limit_seconds

          #: () -> Float
          def mean_seconds = Stats::Descriptive.mean(durations)

          #: () -> RateStep
          def to_step = Steps.of(durations, @spent, rate: 0.0, held: holds?)

          # For each action, by the names that Analysis::Capacity::Conditions reads.
          #: () -> Hash[String, Float]
          def diagnostics
            spent = {"alone_cpu" => @spent["cpu"], "alone_db_time" => @spent["db_time"]}.compact
            spent.transform_values { |seconds| seconds / durations.size }.merge("alone_time" => mean_seconds)
          end

          private

          #: () -> Hash[String, Float]
          def totals = @server.total_spending.merge({"cpu" => @server.process_tree.cpu_seconds}.compact)
        end
      end
    end
  end
end
