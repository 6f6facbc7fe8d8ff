# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # Puts the settings of several heats on one scale. The machine drifts between heats, and the settings that two
      # have in common tell by how much.
      class Standings
        LEVEL = 0.95 #: Float

        # The rate of the fresh rounds, as a multiple of the rate that is claimed.
        attr_reader :drift #: Float

        # @rbs @heats: Array[Heat] -- the latest first
        # @rbs @fresh: Array[Setting]
        # @rbs @rates: Hash[Setting, Array[Float]]
        # @rbs @steps: Hash[Setting, Array[RateStep]]
        # @rbs @hosts: Hash[Setting, Array[String]]

        # `confirming` are the heats of the setting that was chosen. Its earlier rounds may have been lucky, so only
        # these count for it.
        #: (Array[Heat], ?confirming: Array[Heat]) -> void
        def initialize(heats, confirming: [])
          @heats = (heats + confirming).reverse
          @fresh = confirming.flat_map(&:settings)
          @rates = {}
          @steps = {}
          @hosts = {}
          @drift = drift_in(confirming)
          confirming.each { |heat| add(heat, heat.settings, speed: drift) }
          add_linked(heats.reverse)
        end

        # The highest rate first.
        #: () -> Array[Standing]
        def all = @rates.keys.map { |setting| standing_of(setting) }.sort_by { |one| [-one.rate, *one.setting.size] }

        # The standard error of the ratio of two, as a share. Infinite while that is not known.
        #: (Standing, Standing) -> Float
        def error_between(one, other)
          spread = pooled_spread
          spread ? spread * Math.sqrt(1.0 / one.rates.size + 1.0 / other.rates.size) : Float::INFINITY
        end

        private

        # A heat can be scaled only by a setting that is on the scale already, so it may have to wait for another.
        #: (Array[Heat]) -> void
        def add_linked(waiting)
          return if waiting.empty?

          heat = waiting.find { |one| one.settings.intersect?(@rates.keys) } || waiting.fetch(0)
          add(heat, heat.settings - @fresh, speed: speed_in(heat))
          add_linked(waiting.reject { |one| one.equal?(heat) })
        end

        #: (Heat, Array[Setting], speed: Float) -> void
        def add(heat, settings, speed:)
          settings.each do |setting|
            (@rates[setting] ||= []).concat(heat.rates_of(setting).map { |rate| rate / speed })
            (@hosts[setting] ||= []).concat(heat.rounds.filter_map(&:host_name))
            steps = heat.trials_of(setting).flat_map(&:steps)
            (@steps[setting] ||= []).concat(steps.map { |step| step.with(rate: step.rate / speed) })
          end
        end

        # A rate must hold in slow minutes too, so it is no higher than the slowest fresh round could serve.
        #: (Array[Heat]) -> Float
        def drift_in(confirming)
          readings = confirming.flat_map(&:rounds).flat_map(&:trials).map(&:readings)
          return 1.0 if readings.empty?

          rate = Standing.rate_of(readings.map { |one| one.fetch("capacity") })
          slowest = readings.map { |one| one.fetch("throughput") }.min.to_f
          [rate / (slowest * Measuring::App::Capacity::Ladder::CEILING), 1.0].max.to_f
        end

        # Of the machine, as a multiple of that which the later heats are scaled to.
        #: (Heat) -> Float
        def speed_in(heat)
          shared = heat.settings & @rates.keys
          then_rate = shared.sum(0.0) { |setting| Stats::Descriptive.mean(heat.rates_of(setting)) }
          later_rate = shared.sum(0.0) { |setting| Stats::Descriptive.mean(@rates.fetch(setting)) }
          (then_rate.positive? && later_rate.positive?) ? then_rate / later_rate : 1.0
        end

        #: (Setting) -> Standing
        def standing_of(setting)
          heat = @heats.find { |one| one.settings.include?(setting) } #: Heat
          trials = heat.trials_of(setting)
          low, high = interval_of(setting)
          Standing.new(
            setting:, rates: @rates.fetch(setting), steps: @steps.fetch(setting), low:, high:,
            hosts: @hosts.fetch(setting).uniq, pss: trials.filter_map { |trial| trial.readings["pss"] }.max,
            conditions: Analysis::Capacity::Conditions.new(trials), limited_by: heat.bottleneck_of(setting)
          )
        end

        # A setting's own few rounds say little of their spread, and on a ladder they may all end at one rung. So the
        # spread is that of all settings, unless its own is wider.
        #: (Setting) -> [Float, Float]?
        def interval_of(setting)
          spread = pooled_spread
          return unless spread

          rates = @rates.fetch(setting)
          rate = Standing.rate_of(rates)
          deviation = [rate * spread, (Stats::Descriptive.stddev(rates) if rates.size > 1)].compact.max.to_f
          reach = Stats::StudentT.critical(LEVEL, freedom) * deviation / Math.sqrt(rates.size)
          [[rate - reach, 0.0].max.to_f, rate + reach]
        end

        # The rates of each setting in each heat where it had several, as multiples of their mean.
        #: () -> Array[Array[Float]]
        def repeats
          series = @heats.flat_map { |heat| heat.settings.map { |setting| heat.rates_of(setting) } }
          series.select { |rates| rates.size > 1 && rates.any?(&:positive?) }.map do |rates|
            rates.map { |rate| rate / Stats::Descriptive.mean(rates) }
          end
        end

        #: () -> Integer
        def freedom = repeats.sum { |multiples| multiples.size - 1 }

        #: () -> Float?
        def pooled_spread
          Math.sqrt(repeats.flatten.sum(0.0) { |multiple| (multiple - 1).abs2 } / freedom) if freedom.positive?
        end
      end
    end
  end
end
