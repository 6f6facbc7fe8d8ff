# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # What a long load would show where a few actions are slow, from the seconds of it that were played.
        #
        # The others wait only while slow ones hold most of the threads at once. A short try seldom meets that, but it
        # meets enough slow ones to tell how often it happens. So its times are drawn anew for a long, made-up queue.
        class LongRun
          # An action is slow if it holds a thread for this share of the limit.
          SLOW_SHARE = 0.5 #: Float
          # Where more of the actions are slow, or none is, a try tells enough by itself.
          RARE_SHARE = 0.1 #: Float
          ACTIONS = 100_000 #: Integer

          # @rbs @threads: Integer
          # @rbs @limit_seconds: Float
          # @rbs @random: Random
          # @rbs @holds: Hash[Float, Array[Float]] -- by rate, how long each action held a thread

          # `threads` is the most actions that can be served at once.
          #: (threads: Integer, limit_seconds: Float, random: Random) -> void
          def initialize(threads:, limit_seconds:, random:)
            @threads = threads
            @limit_seconds = limit_seconds
            @random = random
            @holds = {}
          end

          # The threads go to the oldest actions under way.
          #: (Traffic::OpenLoop::Spell, rate: Float) -> void
          def add(spell, rate:)
            holds = @holds[rate] ||= []
            free_at = Array.new(@threads, 0.0)
            spell.spans.sort.each do |begun_at, ended_at|
              first_free = free_at.min.to_f
              holds << [ended_at - [begun_at, first_free].max, 0.0].max.to_f
              free_at[free_at.index(first_free).to_i] = [first_free, ended_at].max.to_f
            end
          end

          # Whether more than this share of the actions would be late, at a rate that has been played. The longest of
          # all is left out, since it may have been a stall of the machine.
          #: (Float, late_share: Float) -> bool
          def misses?(rate, late_share:)
            holds = holds_at(rate)
            misses_with?(holds.min(holds.size - 1), rate, late_share)
          end

          # Whether it would miss if the longest were the app's own, and one of many to come.
          #: (Float, late_share: Float) -> bool
          def may_miss?(rate, late_share:) = misses_with?(holds_at(rate), rate, late_share)

          private

          #: (Array[Float], Float, Float) -> bool
          def misses_with?(holds, rate, late_share)
            slow_count = holds.count { |seconds| seconds > @limit_seconds * SLOW_SHARE }
            return false unless slow_count.between?(1, holds.size * RARE_SHARE)

            too_many_late?(rate, holds, most_late: (ACTIONS * late_share).floor)
          end

          # Actions hold a thread for longer where they share a core, so those of a higher rate are scaled down to this
          # one's.
          #: (Float) -> Array[Float]
          def holds_at(rate)
            usual = Stats::Descriptive.median(@holds.fetch(rate))
            @holds.each_value.flat_map do |holds|
              their_usual = Stats::Descriptive.median(holds)
              (their_usual > usual) ? holds.map { |seconds| seconds * usual / their_usual } : holds
            end
          end

          # In the made-up queue.
          #: (Float, Array[Float], most_late: Integer) -> bool
          def too_many_late?(rate, holds, most_late:)
            free_at = Array.new(@threads, 0.0)
            due_at = 0.0
            late = 0
            ACTIONS.times.any? do
              due_at -= Math.log(1.0 - @random.rand) / rate
              first_free = free_at.min.to_f
              ended_at = [due_at, first_free].max + holds.fetch(@random.rand(holds.size))
              free_at[free_at.index(first_free).to_i] = ended_at.to_f
              late += 1 if ended_at - due_at > @limit_seconds
              late > most_late
            end
          end
        end
      end
    end
  end
end
