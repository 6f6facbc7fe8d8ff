# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # What settings that have not been measured would serve flat out, and in how much memory. It only chooses which to
      # try.
      class Forecast
        # Beyond the measured ones, more threads of these bring nothing.
        SHARED_LIMITS = %w[database client].freeze #: Array[String]
        # Of a setting's memory, the share that fewer threads are taken to need.
        WITH_FEWER_THREADS = 0.9 #: Float

        # @rbs @conditions: Analysis::Capacity::Conditions
        # @rbs @measured: Array[Standing]

        # An action's CPU time and waiting time are taken from the conditions.
        #: (Analysis::Capacity::Conditions, Array[Standing]) -> void
        def initialize(conditions, measured)
          @conditions = conditions
          @measured = measured
        end

        # Actions a second.
        #: (Setting) -> Float
        def throughput(setting) = throughput_at(busy_share(setting.threads), setting)

        # The same if its threads' waits were spread perfectly.
        #: (Setting) -> Float
        def best_throughput(setting)
          busy_share = setting.threads * cpu_seconds / (cpu_seconds + @conditions.alone_wait)
          throughput_at([busy_share, 1.0].min.to_f, setting)
        end

        # Zero on a system that does not tell memory.
        #: (Setting) -> Float
        def pss(setting)
          alike = @measured.select { |known| known.setting.workers == setting.workers }
          return pss_by_workers(setting) if alike.empty?

          smaller = alike.select { |known| known.setting.threads <= setting.threads }
          smaller.filter_map(&:pss).max || alike.filter_map(&:pss).min.to_f * WITH_FEWER_THREADS
        end

        private

        #: (Float, Setting) -> Float
        def throughput_at(busy_share, setting)
          by_processes = setting.processes * busy_share / cpu_seconds
          by_cores = @conditions.cores / (cpu_seconds + @conditions.shared_client_cpu)
          [by_processes, by_cores, *@measured.filter_map { |known| ceiling_by(known, setting) }].min.to_f
        end

        # Where the system does not tell it, half of an action is taken to be waiting.
        #: () -> Float
        def cpu_seconds = @conditions.server_cpu || @conditions.alone_time / 2

        # The share of time in which one of a process's threads holds the GVL, by Erlang's loss formula.
        #: (Integer) -> Float
        def busy_share(threads)
          waiting = @conditions.alone_wait / cpu_seconds
          all_waiting = (1..threads).inject(1.0) { |share, count| waiting * share / (count + waiting * share) }
          1 - all_waiting
        end

        # Each process has a pool of its own.
        #: (Standing, Setting) -> Float?
        def ceiling_by(known, setting)
          throughput = known.conditions.throughput
          return throughput if SHARED_LIMITS.include?(known.limited_by.to_s)

          throughput * setting.processes / known.setting.processes if known.limited_by == "database_pool"
        end

        # Along the line through the settings that were measured.
        #: (Setting) -> Float
        def pss_by_workers(setting)
          points = @measured.map { |known| [known.setting.workers.to_f, known.pss.to_f] } #: Array[[Float, Float]]
          nearest = @measured.min_by { |known| (known.setting.workers - setting.workers).abs } #: Standing
          own_share = nearest.pss.to_f / nearest.setting.processes
          per_worker = points.uniq(&:first).one? ? own_share : Stats::Descriptive.slope(points)
          nearest.pss.to_f + [per_worker, 0.0].max * (setting.workers - nearest.setting.workers)
        end
      end
    end
  end
end
