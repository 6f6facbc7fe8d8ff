# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # Chooses the rates at which one server is tried: down from its ceiling until one holds, and then by halves.
        class Ladder
          # Of the throughput flat out. Nearer to that, a queue wanders for longer than any trial could watch it.
          CEILING = 0.95 #: Float
          # Of a step down, the least share, and how much more that is after each failure.
          LEAST_DROP = 0.05 #: Float
          MORE_DROP = 0.03 #: Float
          # Rates that are nearer than this are not told apart.
          RESOLUTION = 1.07 #: Float
          MOST_RUNGS = 14 #: Integer
          # Of the ceiling. Below this, a rate is as good as none.
          FLOOR = 0.03 #: Float
          # A spell is short, so that rivals meet the same drift, but long beside one action.
          SPELL_SECONDS = 0.3 #: Float
          SPELL_ACTION_TIMES = 10 #: Integer
          # A queue may last for this many actions, if they take from one to three of the longest glances.
          PATIENT_ACTIONS = 500 #: Integer

          # @rbs @ceiling: Float
          # @rbs @limit: Limit
          # @rbs @long_run: LongRun
          # @rbs @action_seconds: Float
          # @rbs @glance_seconds: Float -- the most that a first look at a rate may take
          # @rbs @rungs: Array[Rung]

          # `action_seconds` is the mean time of an action that has the server to itself.
          #: (throughput: Float, limit: Limit, long_run: LongRun, action_seconds: Float, glance_seconds: Float) -> void
          def initialize(throughput:, limit:, long_run:, action_seconds:, glance_seconds:)
            @long_run = long_run
            @ceiling = throughput * CEILING
            @limit = limit
            @action_seconds = action_seconds
            @glance_seconds = glance_seconds
            @rungs = []
          end

          # Those that have been played, the slowest first.
          #: () -> Array[Rung]
          def rungs = @rungs.select { |rung| rung.durations.any? }.sort_by(&:rate)

          # The one that needs a spell. Nil once the answer is known.
          #: () -> Rung?
          def next_rung
            highest = standing
            return add_rung(lower_rate) unless highest
            return highest unless highest.proven?

            between = rate_above(highest)
            add_rung(between) if between
          end

          # The highest that has held. Nil if none has.
          #: () -> Rung?
          def answer = rungs.reverse.find(&:proven?)

          # One that has no say in the answer, unless the ladder has asked for it.
          #: (Float) -> Rung
          def rung_at(rate) = Rung.new(rate, @limit, @long_run, glance_seconds: @glance_seconds)

          #: (Rung) -> Traffic::OpenLoop::Spell::Terms
          def terms_for(rung)
            rate = rung.rate
            least_seconds = [SPELL_SECONDS, SPELL_ACTION_TIMES * @action_seconds].max.to_f
            Traffic::OpenLoop::Spell::Terms.new(
              rate:, least_seconds:,
              patient_seconds: (PATIENT_ACTIONS / rate).clamp(@glance_seconds, 3 * @glance_seconds),
              calm_count: (rate * @action_seconds).floor,
              limit_seconds: @limit.seconds, most_late: rung.late_to_spare
            )
          end

          private

          #: () -> Rung?
          def standing = @rungs.reject(&:failed?).max_by(&:rate)

          #: () -> Array[Rung]
          def failed = @rungs.select(&:failed?)

          # A machine may have slowed down since the ceiling was read, and a queue that stood tells by how much.
          #: () -> Float
          def lower_rate
            latest = failed.last
            return @ceiling unless latest

            drop = LEAST_DROP + MORE_DROP * (failed.size - 1)
            [latest.rate * (1 - drop), latest.bound * CEILING].min
          end

          # Nil if the gap to the next rate that has failed is small enough.
          #: (Rung) -> Float?
          def rate_above(rung)
            failed_rate = failed.map(&:rate).min
            Math.sqrt(failed_rate * rung.rate) if failed_rate && failed_rate > rung.rate * RESOLUTION
          end

          #: (Float) -> Rung?
          def add_rung(rate)
            return if @rungs.size >= MOST_RUNGS || rate < @ceiling * FLOOR

            rung_at(rate).tap { |rung| @rungs << rung }
          end
        end
      end
    end
  end
end
