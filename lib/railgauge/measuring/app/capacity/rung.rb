# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # All that one server has played at one rate, and whether that rate holds.
        class Rung
          # A glance is enough to see a clear miss. It has GLANCE_ACTIONS, and more where their times vary,
          # if they take no longer than the pilot allows.
          GLANCE_ACTIONS = 200 #: Integer
          LEAST_GLANCE_SECONDS = 1.2 #: Float
          FEWEST_ACTIONS = 10 #: Integer
          # The rate that a trial gives must hold for this many glances.
          GLANCES_TO_PROVE = 3 #: Integer
          # Or for this many, if it holds only where its slowest action is taken for a stall of the machine.
          GLANCES_IN_DOUBT = 6 #: Integer
          # Before that, a rate fails only if its tail is at this multiple of the limit.
          CLEAR_MISS = 1.4 #: Float
          # Of its rate. One stall may be all that a queue has seen of the server.
          LEAST_BOUND = 0.8 #: Float

          attr_reader :rate #: Float
          # If it has failed, the next try is below this: its own rate, or what the server did while it was behind.
          attr_reader :bound #: Float
          attr_reader :durations #: Array[Float]
          # What the app has spent on those actions, by metric.
          attr_accessor :spent #: Hash[String, Float]

          # @rbs @limit: Limit
          # @rbs @long_run: LongRun
          # @rbs @most_glance_seconds: Float
          # @rbs @late: Integer
          # @rbs @load: Float -- its p99 as a multiple of the limit
          # @rbs @unevenness: Float -- the mean square of its durations, over the square of their mean
          # @rbs @failed: bool
          # @rbs @glances_to_prove: Integer

          #: (Float, Limit, LongRun, glance_seconds: Float) -> void
          def initialize(rate, limit, long_run, glance_seconds:)
            @long_run = long_run
            @most_glance_seconds = glance_seconds
            @rate = rate
            @bound = rate
            @limit = limit
            @durations = []
            @spent = {}
            @late = 0
            @load = 0.0
            @unevenness = 1.0
            @failed = false
            @glances_to_prove = GLANCES_TO_PROVE
          end

          #: (Traffic::OpenLoop::Spell) -> void
          def add(spell)
            played_before = durations.size
            durations.concat(spell.durations)
            @long_run.add(spell, rate:)
            @bound = (spell.served_rate || rate).clamp(rate * LEAST_BOUND, rate) if spell.given_up?
            @late += spell.durations.count { |seconds| seconds > @limit.seconds }
            @unevenness = Stats::Descriptive.mean(durations.map(&:abs2)) / Stats::Descriptive.mean(durations).abs2
            @load = @limit.load_of(durations)
            missed = spell.growing? || late_to_spare.negative? || overloaded?
            @failed = missed || misses_in_long_run?(played_before)
            @glances_to_prove = GLANCES_IN_DOUBT if in_doubt?
          end

          # How many more actions may be late. Those of a whole proof may all come at its start.
          #: () -> Integer
          def late_to_spare = ([durations.size, proof_actions].max * Limit::LATE_SHARE).floor - @late

          #: () -> bool
          def failed? = @failed

          #: () -> bool
          def proven? = durations.size >= proof_actions && !failed?

          #: () -> RateStep
          def to_step = Steps.of(durations, spent, rate:, held: !failed? && @load <= 1)

          private

          # It is asked at the end of the first glance, and of the proof.
          #: (Integer) -> bool
          def misses_in_long_run?(played_before)
            return @long_run.misses?(rate, late_share: Limit::LATE_SHARE) if durations.size >= proof_actions

            ends_glance = glance_actions.between?(played_before + 1, durations.size)
            ends_glance && @long_run.misses?(rate, late_share: Limit::LATE_SHARE * CLEAR_MISS)
          end

          #: () -> bool
          def in_doubt?
            first_proof = proven? && @glances_to_prove == GLANCES_TO_PROVE
            first_proof && @long_run.may_miss?(rate, late_share: Limit::LATE_SHARE)
          end

          #: () -> bool
          def overloaded?
            return @load > 1 if durations.size >= proof_actions

            durations.size >= glance_actions && @limit.tail_load_of(durations) > CLEAR_MISS
          end

          #: () -> Integer
          def glance_actions
            wanted = [GLANCE_ACTIONS * @unevenness, rate * LEAST_GLANCE_SECONDS].max
            affordable = [wanted, rate * @most_glance_seconds].min.to_f
            [affordable.ceil, FEWEST_ACTIONS].max
          end

          #: () -> Integer
          def proof_actions = glance_actions * @glances_to_prove
        end
      end
    end
  end
end
