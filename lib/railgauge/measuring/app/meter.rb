# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Watches a server over a timed span, and makes a trial of it.
      class Meter
        PER_ACTION = %w[allocations gc_count gc_time cpu_time].freeze #: Array[String]
        # Of seconds: a tenth of a microsecond.
        STORED_DIGITS = 7 #: Integer

        # @rbs @server: Server
        # @rbs @span: Trials::SpanMeter
        # @rbs @jobs: Jobs::Meter
        # @rbs @spending_at_start: Hash[String, Hash[String, Float]]
        # @rbs @spent: Hash[String, Hash[String, Float]] -- on queries and views: by an action's label, then by metric
        # @rbs @request_durations: Array[Float]
        # @rbs @repeat_share: Float?

        #: (Server) -> void
        def initialize(server)
          @server = server
          @spending_at_start = server.spending
          @spent = {}
          @request_durations = []
          @jobs = Jobs::Meter.new(server.jobs)
          @span = Trials::SpanMeter.new(server)
          server.client.forget_requests
          server.client.repeats.start_counting
        end

        # What is played afterwards stays out of the trial.
        #: () -> void
        def stop
          @span.stop
          @jobs.stop
          @request_durations = @server.client.request_durations.dup
          @repeat_share = @server.client.repeats.share
          @spent = @server.spending.to_h do |label, totals|
            [label, ProbeClient::Totals.growth(from: @spending_at_start[label] || {}, to: totals)]
          end
        end

        # `names` says which action each of the tally's durations belongs to.
        #: (Trials::Tally, Array[String], warmup_seconds: Float) -> Trial
        def trial(tally, names, warmup_seconds:)
          repeats = {"repeat_share" => @repeat_share}.compact
          diagnostics = load_diagnostics(tally).merge(repeats, @jobs.diagnostics(tally.durations.size))
          @span.trial(readings(tally), tally, diagnostics:, warmup_seconds:).with(
            actions: readings_by_action(tally, names),
            durations: rounded(tally.durations),
            request_durations: request_durations(tally),
            user_seconds: rounded(tally.user_seconds.sort.map(&:last))
          )
        end

        private

        #: (Trials::Tally) -> Hash[String, Float]
        def readings(tally)
          times = tally.latencies.readings
          load = tally.load
          times["throughput"] = load.throughput if load
          times.merge!({"first_request" => @server.client.first_request_seconds}.compact)

          totals = @span.growth.slice(*PER_ACTION).merge(ProbeClient::Totals.sum(@spent.values))
          totals["cpu_time"] += @jobs.cpu_seconds if totals.key?("cpu_time")
          with_queue_time(times.merge(per_action(totals, tally.durations.size)))
        end

        # All of an action's time that its requests were not in the app.
        #: (Hash[String, Float]) -> Hash[String, Float]
        def with_queue_time(readings)
          in_app = readings[Analysis::TimeSplit::IN_APP]
          return readings unless in_app && @server.slot.workload.mode_traits.reads_waits?

          readings.merge("queue_time" => [readings.fetch("time") - in_app, 0.0].max.to_f)
        end

        #: (Trials::Tally, Array[String]) -> Hash[String, Hash[String, Float]]
        def readings_by_action(tally, names)
          counts = names.tally
          tally.latencies.by_action(names).to_h do |name, times|
            spent = @spent[@server.scenario.actions.fetch(name).label.to_s]
            [name, spent ? times.merge(per_action(spent, counts.fetch(name))) : times]
          end
        end

        #: (Hash[String, Float], Integer) -> Hash[String, Float]
        def per_action(totals, count) = totals.transform_values { |total| total / count }

        #: (Trials::Tally) -> Hash[String, Float]
        def load_diagnostics(tally)
          load = tally.load
          return {} unless load

          {
            "load_seconds" => load.seconds,
            "client_busy_share" => load.client_busy_share,
            "turn_requests" => tally.turn_requests&.to_f,
            "connection_imbalance" => connection_imbalance
          }.compact
        end

        # The connections of the busiest worker, as a multiple of an even share.
        #: () -> Float?
        def connection_imbalance
          connections = System::Ports.accepted(@server.workers.pids, @server.port)
          even_share = (connections.sum + connections.size - 1) / connections.size
          connections.max.to_i.fdiv(even_share) if even_share.positive?
        end

        # None are stored if every action was one request.
        #: (Trials::Tally) -> Array[Float]
        def request_durations(tally)
          (@request_durations.size == tally.durations.size) ? [] : rounded(@request_durations)
        end

        # In place, since there may be millions.
        #: (Array[Float]) -> Array[Float]
        def rounded(durations) = durations.map! { |seconds| seconds.round(STORED_DIGITS).to_f }
      end
    end
  end
end
