# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Reads a server's counters on both sides of a timed span, and turns the difference into a trial.
      class Meter
        PER_ACTION = %w[allocations gc_count gc_time cpu_time].freeze #: Array[String]

        # @rbs @server: Server
        # @rbs @before: Hash[untyped, Float]
        # @rbs @gains: Hash[untyped, Float]

        #: (Array[Float]) -> Hash[String, Float]
        def self.percentiles(durations) = durations.sort.then { |sorted| Metric::PERCENTILES.transform_values { |percent| Stats::Descriptive.at(sorted, percent) } }

        # A Trial's counters, from each process's answer to `stats`.
        #: (Array[Hash[String, untyped]]) -> Hash[String, Float]
        def self.counters(answers)
          pairs = answers.flat_map { |answer| answer.slice("gc", "jit").flat_map { |part, stats| stats.compact.map { |name, value| ["#{part}.#{name}", value] } } }
          pairs.group_by(&:first).transform_values { |same| same.sum(0.0, &:last) }
        end

        #: (Server) -> void
        def initialize(server)
          @server = server
          @before = read
          @gains = {}
          server.client.request_durations.clear
        end

        # Apart from `trial`, which is slow, so that no server's span includes the reading of another.
        #: () -> void
        def stop
          @gains = read.to_h { |name, value| [name, value - @before.fetch(name, 0.0)] }
        end

        # `names` says which action each of the tally's durations belongs to.
        #: (Trials::Tally, Array[String], Traffic::Scenario, warmup_seconds: Float) -> Trial
        def trial(tally, names, scenario, warmup_seconds:)
          count = tally.durations.size
          readings = times(tally).merge(@gains.slice(*PER_ACTION).merge(spent).transform_values { |total| total / count }, @server.rescan.memory_bytes.transform_values(&:to_f))
          readings["warmup_time"] = warmup_seconds if warmup_seconds.positive?
          requests = @server.client.request_durations
          Trial.new(
            variant: @server.name, readings:, actions: actions(tally, names, scenario), diagnostics: diagnostics(tally), proofs: @server.prove,
            durations: rounded(tally.durations), request_durations: (requests.size == count) ? [] : rounded(requests),
            user_seconds: rounded(tally.user_seconds.sort.map(&:last)), counters: Meter.counters(@server.ask("stats"))
          )
        end

        private

        # Counters by name, and what Rails spent by action's label and metric.
        #: () -> Hash[untyped, Float]
        def read
          totals = Hash.new(0.0) #: Hash[untyped, Float]
          @server.ask("counters").each { |answer| answer.except("pid").each { |name, value| totals[name] += Float(value) } }
          @server.ask("spending").each do |answer|
            answer.fetch("actions").each { |label, metrics| metrics.each { |metric, value| totals[[label, metric]] += Float(value) } }
          end
          cpu = @server.tree.cpu_seconds
          cpu ? totals.merge("cpu_time" => cpu + @server.tree.reaped_cpu_seconds) : totals
        end

        # By one action, or by all.
        #: (?String?) -> Hash[String, Float]
        def spent(label = nil)
          keys = @gains.keys.grep(Array).select { |key| label.nil? || key.first == label }
          keys.group_by(&:last).transform_values { |group| group.sum(0.0) { |key| @gains.fetch(key) } }
        end

        #: (Trials::Tally) -> Hash[String, Float]
        def times(tally)
          readings = {"time" => Stats::Descriptive.mean(tally.durations)}.merge(Meter.percentiles(tally.durations))
          tally.load.empty? ? readings : readings.merge("throughput" => tally.load.fetch(:steady_actions) / tally.load.fetch(:steady_seconds))
        end

        #: (Trials::Tally, Array[String], Traffic::Scenario) -> Hash[String, Hash[String, Float]]
        def actions(tally, names, scenario)
          groups = {} #: Hash[String, Array[Float]]
          tally.durations.each_with_index { |seconds, index| (groups[names.fetch(index)] ||= []) << seconds }
          groups.to_h do |name, durations|
            own = {"time" => Stats::Descriptive.mean(durations), "p90" => Stats::Descriptive.percentile(durations, 90)}
            [name, own.merge(spent(scenario.actions.fetch(name).label.to_s).transform_values { |total| total / durations.size })]
          end
        end

        #: (Trials::Tally) -> Hash[String, Float]
        def diagnostics(tally)
          found = {"collections" => @gains.fetch("gc_count", nil), "major_collections" => @gains.fetch("major_gc_count", nil)}.merge(under_load(tally)).compact
          return found unless @gains.key?("cpu_time")

          found.merge(tally.diagnostics)
        end

        #: (Trials::Tally) -> Hash[String, Float?]
        def under_load(tally)
          seconds = tally.load[:seconds] or return {}
          held = System::Ports.accepted(@server.workers.pids, @server.port)
          even_share = (held.sum + held.size - 1) / held.size
          {
            "load_seconds" => seconds, "client_busy_share" => (seconds - tally.load.fetch(:idle_seconds)) / seconds,
            "connection_imbalance" => (held.max.to_f / Float(even_share) if even_share.positive?)
          }
        end

        #: (Array[Float]) -> Array[Float]
        def rounded(values) = values.map! { |seconds| seconds.round(7).to_f }
      end
    end
  end
end
