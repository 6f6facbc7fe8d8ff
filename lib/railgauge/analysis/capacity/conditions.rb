# frozen_string_literal: true

module Railgauge
  module Analysis
    module Capacity
      # What one variant's trials in capacity mode have read beside their rates, as means. Times are for each action.
      class Conditions
        # @rbs @trials: Array[Trial]

        #: (Array[Trial]) -> void
        def initialize(trials)
          @trials = trials
        end

        # Flat out, in actions a second.
        #: () -> Float
        def throughput = reading("throughput").to_f

        # A reading of the flat-out span. Nil if no trial has it.
        #: (String) -> Float?
        def reading(metric) = mean_of { |trial| trial.readings[metric] }

        # Those that the server could use.
        #: () -> Integer
        def cores = diagnostic("server_cores").to_f.round

        #: () -> bool
        def client_apart? = diagnostic("client_cores").to_f.positive?

        # What the machine had before the servers started.
        #: () -> Float?
        def free_bytes = diagnostic("free_bytes")

        # Flat out, the CPU time of the server, of the client, and of all that ran on the server's cores.
        #: () -> Float?
        def server_cpu = diagnostic("server_cpu")

        #: () -> Float
        def client_cpu = diagnostic("client_cpu").to_f

        #: () -> Float?
        def all_cpu = diagnostic("all_cpu")

        #: () -> Float
        def client_busy_share = diagnostic("client_busy_share").to_f

        # The part of the client's CPU time that it takes from the server's cores.
        #: () -> Float
        def shared_client_cpu = client_apart? ? 0.0 : client_cpu

        # The share of the server's cores that the client takes at a rate.
        #: (Float) -> Float
        def client_share_at(rate) = shared_client_cpu * rate / cores

        # With the server to itself: an action's time, the part of that without a core, and the part in the database.
        #: () -> Float
        def alone_time = diagnostic("alone_time").to_f

        #: () -> Float
        def alone_wait = [alone_time - diagnostic("alone_cpu").to_f - client_cpu, 0.0].max.to_f

        #: () -> Float
        def alone_db_time = diagnostic("alone_db_time").to_f

        #: () -> Float
        def alone_p99 = Stats::Descriptive.median(@trials.map { |trial| trial.steps.fetch(0).p99 })

        # Of each trial that found a rate, what it read there.
        #: () -> Array[RateStep]
        def answers
          @trials.filter_map do |trial|
            rate = trial.readings.fetch("capacity")
            trial.steps.find { |step| step.rate == rate } if rate.positive?
          end
        end

        # The trials in which no rate held.
        #: () -> Integer
        def miss_count = @trials.size - answers.size

        private

        #: (String) -> Float?
        def diagnostic(name) = mean_of { |trial| trial.diagnostics[name] }

        #: () { (Trial) -> Float? } -> Float?
        def mean_of(&value)
          values = @trials.filter_map(&value)
          Stats::Descriptive.mean(values) if values.any?
        end
      end
    end
  end
end
