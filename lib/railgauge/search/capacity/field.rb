# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # The state of a search between two heats: who leads, who is chosen, and who could still win.
      class Field
        # A rate within this share of the leader's is as good, whatever the rounds show.
        SAME = 0.02 #: Float
        # And so is one within this, unless they show it to be lower.
        NEAR = 0.05 #: Float
        # So many standard errors tell two rates apart.
        ERRORS = 2.0 #: Float
        # One that is further behind than this is not asked back, however rough the rounds are.
        MOST_DOUBT = 0.2 #: Float
        # A setting that has had this many rounds is not asked back for being close.
        ENOUGH_ROUNDS = 4 #: Integer
        # Of the highest forecast, the share that makes a setting one of the best.
        NEAR_TOP = 0.97 #: Float
        TRIED_PER_WORKER_COUNT = 2 #: Integer
        # Of the machine's free memory, the share that servers may take.
        USABLE_MEMORY = 0.8 #: Float

        # All that have been measured, the highest rate first.
        attr_reader :measured #: Array[Standing]

        # @rbs @standings: Standings
        # @rbs @question: Question
        # @rbs @failed: Array[Setting]

        # At least one setting has been measured.
        #: (Standings, Question, failed: Array[Setting]) -> void
        def initialize(standings, question, failed:)
          @standings = standings
          @measured = standings.all
          @question = question
          @failed = failed
        end

        # Those that are within the memory limit.
        #: () -> Array[Standing]
        def fitting = measured.select { |one| @question.fits?(one.pss) && !@failed.include?(one.setting) }

        # The leanest of those that cannot be told from the leader. Nil if none holds a rate.
        #: () -> Standing?
        def choice
          tied = fitting.select { |one| one.rate.positive? && tied?(one) }
          least_pss = tied.map { |one| one.pss.to_f }.min.to_f
          tied.select { |one| one.pss.to_f <= least_pss * (1 + SAME) }.min_by { |one| one.setting.size }
        end

        # The settings for the next heat, the most telling first. One or none means that the search is over.
        # In the `opening` heat the best by the forecast take part however small their lead, since it knows nothing of
        # tails.
        #: (opening: bool) -> Array[Setting]
        def contenders(opening:)
          newcomers = (best_untried(opening:) + leaner_untried).uniq
          return newcomers if newcomers.any? && outclassed_by?(newcomers.fetch(0))

          (fitting.first(1).map(&:setting) + newcomers + in_doubt.map(&:setting)).uniq
        end

        # By an action's times, as the leader's latest heat has read them.
        #: () -> Forecast
        def forecast = Forecast.new(leader.conditions, measured)

        #: (Array[Setting]) -> bool
        def room_for?(settings)
          free_bytes = leader.conditions.free_bytes || Float::INFINITY
          settings.sum(0.0) { |setting| forecast.pss(setting) } <= free_bytes * USABLE_MEMORY
        end

        # All that have been measured, with memory named where that is what holds one back.
        #: () -> Array[Standing]
        def with_memory_limits = measured.map { |one| held_by_memory?(one) ? one.with(limited_by: "memory") : one }

        private

        # Whether a core would have work for another worker, but memory has no room for one.
        #: (Standing) -> bool
        def held_by_memory?(standing)
          return false unless standing.setting.processes < standing.conditions.cores
          return false if Forecast::SHARED_LIMITS.include?(standing.limited_by.to_s)

          larger = choices.find { |setting| setting.processes > standing.setting.processes }
          !larger.nil? && !could_fit?(larger)
        end

        #: () -> Standing
        def leader = fitting.first || measured.fetch(0)

        #: () -> Array[Setting]
        def choices = Choices.new(@question).all(leader.conditions.cores)

        #: (Setting) -> bool
        def could_fit?(setting) = @question.fits?(forecast.pss(setting)) && room_for?([setting])

        #: () -> Array[Setting]
        def untried = (choices - measured.map(&:setting) - @failed).select { |setting| could_fit?(setting) }

        #: (Standing) -> Float
        def gap_of(standing) = 1 - standing.rate / leader.rate

        #: (Standing) -> Float
        def doubt_of(standing) = ERRORS * @standings.error_between(standing, leader)

        #: (Standing) -> bool
        def tied?(standing) = gap_of(standing) <= doubt_of(standing).clamp(SAME, NEAR)

        # Those that more rounds could show to be clearly better than the leader, or leaner and as good.
        #: () -> Array[Standing]
        def in_doubt
          fitting.drop(1).select do |one|
            doubt = [doubt_of(one), MOST_DOUBT].min.to_f
            lead_needed = one.setting.leaner_than?(leader.setting) ? 0.0 : NEAR
            one.rates.size < ENOUGH_ROUNDS && doubt > NEAR && doubt - gap_of(one) > lead_needed
          end
        end

        #: (opening: bool) -> Array[Setting]
        def best_untried(opening:)
          forecasts = untried.to_h { |setting| [setting, forecast.throughput(setting)] }
          to_beat = forecast.throughput(leader.setting) * (opening ? NEAR_TOP : 1 + NEAR)
          least = [forecasts.values.max.to_f * NEAR_TOP, to_beat].max.to_f
          by_workers = forecasts.select { |_setting, throughput| throughput >= least }.keys.group_by(&:workers)
          by_workers.values.flat_map { |settings| settings.first(TRIED_PER_WORKER_COUNT) }
        end

        #: () -> Array[Setting]
        def leaner_untried
          to_match = [forecast.throughput(leader.setting), leader.conditions.throughput].min.to_f * (1 - NEAR)
          leaner = untried.select { |setting| setting.leaner_than?(leader.setting) }
          leaner.select { |setting| forecast.best_throughput(setting) >= to_match }.uniq(&:workers)
        end

        # Then it would only make the heat slow, since rivals play the same actions flat out.
        #: (Setting) -> bool
        def outclassed_by?(setting) = forecast.throughput(setting) > 2 * forecast.throughput(leader.setting)
      end
    end
  end
end
