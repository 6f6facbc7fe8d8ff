# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # What `capacity` found.
      class Sizing < Value
        # These are about the comparison of two variants, or a budget that the answer speaks of itself.
        UNTOLD_CAVEATS = ["needs_concurrency", Running::OutOfTime::CODE].freeze #: Array[String]

        TELLING_DRIFT = 1.05 #: Float

        # Of the workload.
        attr_reader :name #: String
        attr_reader :question #: Question
        # Nil unless fresh rounds have confirmed one.
        attr_reader :best #: Standing?
        # The rate of its fresh rounds, as a multiple of the rate that the slowest of them allows.
        attr_reader :drift #: Float
        # All that were measured, the highest rate first.
        attr_reader :standings #: Array[Standing]
        # By setting, why it could not be measured.
        attr_reader :failures #: Hash[Setting, String]
        # Those that could have won, and for which the budget had no time.
        attr_reader :untried #: Array[Setting]
        # Of each heat, in order.
        attr_reader :findings #: Array[Analysis::Findings]
        # About what a whole search would take.
        attr_reader :needed_seconds #: Float

        # Whether these all miss the limit with one action at a time, which no count of workers or threads can mend.
        #: (Array[Standing]) -> bool
        def self.hopeless?(standings) = standings.all? { |one| one.steps.none?(&:held) }

        # Why there is no best setting. Nil if there is one.
        #: () -> String?
        def problem
          return if best
          return "budget" if standings.empty?
          return "idle_latency" if Sizing.hopeless?(standings)
          return "memory" if standings.none? { |one| question.fits?(one.pss) }

          (ranked.any? { |one| one.rate.positive? } || untried.any?) ? "budget" : "no_rate"
        end

        # Those that may be used, the best first.
        #: () -> Array[Standing]
        def ranked
          usable = standings.reject { |one| left_out.key?(one.setting) }
          [best, *usable].compact.uniq(&:setting)
        end

        # By setting, why it may not be used.
        #: () -> Hash[Setting, String]
        def left_out
          too_large = standings.reject { |one| question.fits?(one.pss) }.to_h do |one|
            [one.setting, "it takes #{Reports::Numbers.quantity(one.pss.to_f, "B")}, which is over --max-memory"]
          end
          too_large.merge(failures, untried.to_h { |setting| [setting, "the budget had no time for it"] })
        end

        # Of the rounds that the answer rests on.
        #: () -> Array[Caveat]
        def caveats
          own = findings.last&.caveats.to_a.reject { |caveat| UNTOLD_CAVEATS.include?(caveat.code) }
          return own unless best

          [(not_searched if untried.any?), (speed_drifted if drift > TELLING_DRIFT), *own].compact
        end

        # The machines that the wanted traffic needs: by the best rate, and by the low end of its interval.
        #: () -> [Integer, Integer?]?
        def machines
          wanted = question.wanted_rate
          standing = best
          return unless wanted && standing

          low = standing.low.to_f
          [(wanted / standing.rate).ceil, ((wanted / low).ceil if low.positive?)]
        end

        # In whole minutes, and more than was given.
        #: () -> Integer
        def advised_minutes = ([needed_seconds, 2 * question.budget_seconds].max / 60).ceil

        private

        #: () -> Caveat
        def speed_drifted
          message = "The machine's speed drifted, and the rates are for its slowest fresh round. " \
            "On average those rounds held #{Reports::Numbers.whole_percent(drift - 1)} more."
          Caveat.new(code: "speed_drifted", message:)
        end

        #: () -> Caveat
        def not_searched
          fact = "budget left no time for settings that could be better"
          message = "The #{fact}. Give --budget #{advised_minutes}m."
          Caveat.new(code: "not_searched", message:, clause: "the #{fact}")
        end
      end
    end
  end
end
