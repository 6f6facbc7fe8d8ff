# frozen_string_literal: true

module Railgauge
  module Running
    module Lanes
      # A workload's next round: whether it may run beside another workload's, and what it would take.
      class DueRound < Value
        # The phases in which each variant can use a core of its own.
        SPREAD_PHASES = %w[boot warmup].freeze #: Array[String]

        attr_reader :driver #: Measuring::driver
        attr_reader :pilot #: Pilot
        attr_reader :number #: Integer
        attr_reader :attempt #: Integer
        # Those that this driver has measured with the machine to itself. Until one, it may not know all that it needs.
        attr_reader :lone_rounds #: Array[Round]
        attr_reader :primary #: Array[String]

        #: () -> String
        def name = pilot.workload

        #: () -> Round
        def measure = driver.round(pilot, number, attempt:)

        # A neighbour shares the pages of Ruby itself, which lowers a PSS.
        #: () -> bool
        def sociable?
          lone_rounds.any? && !primary.intersect?(Mode::MEMORY) && on_one_core? && self_contained?
        end

        # With so many cores for its boot and warm-up, where it has had `usual` ones.
        #: (cores: Integer, usual: Integer) -> Float
        def seconds(cores:, usual:)
          crowding = turns_on(cores) / turns_on(usual)
          estimates = lone_rounds.map do |round|
            spread_seconds = round.phases.slice(*SPREAD_PHASES).values.sum(0.0)
            (round.seconds + spread_seconds * (crowding - 1)).to_f
          end
          Stats::Descriptive.median(estimates)
        end

        # Of all its variants together. Nil if that was not read.
        #: () -> Float?
        def peak_bytes
          peaks = lone_rounds.map { |round| round.trials.filter_map { |trial| trial.readings["peak_rss"] } }
          peaks.reject(&:empty?).map { |of_round| of_round.sum(0.0) }.max
        end

        private

        #: () -> Workload
        def workload = driver.slots.fetch(0).workload

        # How many variants in a row each core has to serve.
        #: (Integer) -> Float
        def turns_on(cores) = [driver.slots.size.fdiv(cores), 1.0].max.to_f

        # Whether its variants take short turns on one core, which is what cancels a neighbour's effect.
        #: () -> bool
        def on_one_core?
          return false unless workload.mode_traits.sequential? && !workload.kind_traits.runs_to_exit
          return false if pilot.schedule == "isolated" || pilot.parallel || pilot.jobs&.worker

          driver.slots.none? { |slot| slot.launch.slow_jit? }
        end

        # A server works on whichever core it likes, and two workloads could meet in whatever lies outside their copies.
        #: () -> bool
        def self_contained?
          return false if workload.allow.any? || workload.shared_database || workload.shared_cache

          !pilot.uses_shared_temp && driver.slots.all? { |slot| slot.resources.empty? }
        end
      end
    end
  end
end
