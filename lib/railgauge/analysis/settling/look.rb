# frozen_string_literal: true

module Railgauge
  module Analysis
    module Settling
      # What the first rounds of a workload have settled.
      class Look
        # @rbs @run: Run -- with those rounds alone
        # @rbs @workload: String
        # @rbs @guards: Verdicts::Guards
        # @rbs @doubts: Doubts

        #: (Run, String, count: Integer) -> void
        def initialize(run, workload, count:)
          @run = run.with(rounds: run.rounds_of(workload).first(count))
          @workload = workload
          @guards = Verdicts::Guards.new(@run, workload)
          @doubts = Doubts.new(@run, workload)
        end

        # One variant alone has nothing to settle.
        #: () -> bool
        def settled? = candidates.all? { |variant| decided?(variant) && doubt_of(variant).nil? }

        # What these rounds are too few to rule out, for each variant whose primary metrics have their answer.
        #: () -> Hash[String, String]
        def doubts
          answered = candidates.select { |variant| pairings_of(variant).all? { |pairing| answered?(pairing) } }
          answered.to_h { |variant| [variant, doubt_of(variant)] }.compact
        end

        # A guess at the rounds that the primary metrics still need. Nil where that cannot be told.
        #: () -> Integer?
        def more_rounds
          guesses = candidates.flat_map { |variant| pairings_of(variant) }.map { |pairing| more_rounds_for(pairing) }
          guesses.compact.max.to_i unless guesses.any?(nil)
        end

        private

        #: () -> Plan
        def plan = @run.plan

        #: () -> Array[String]
        def candidates = @run.experiment.candidates.map(&:name)

        # A proven loss settles the overall verdict, unless it is a guard's and the primary metric may yet be worse.
        #: (String) -> bool
        def decided?(variant)
          undecided = pairings_of(variant).reject { |pairing| answered?(pairing) }
          return undecided.compact.none?(&:loses_beyond_margin?) if guards_of(variant).any?(&:proven?)
          return false if undecided.size.positive?

          worse?(variant) || guards_of(variant).none?(&:open?)
        end

        #: (Pairing?) -> bool
        def answered?(pairing)
          return false unless pairing

          pairing.verdict != "inconclusive" || (plan.gate && pairing.loss_ruled_out?)
        end

        #: (String) -> bool
        def worse?(variant) = pairings_of(variant).compact.any? { |pairing| pairing.verdict == "worse" }

        #: (String) -> String?
        def doubt_of(variant)
          return unless plan.every_round?

          guards = guards_of(variant)
          lost = worse?(variant) || guards.any?(&:proven?)
          of_guards = @doubts.of_guards(guards) unless lost
          of_gate = @doubts.of_moved_work(variant) if !lost && no_verdict?(variant)
          of_guards || of_gate || @doubts.of_few_rounds(variant, guards)
        end

        #: (String) -> bool
        def no_verdict?(variant) = pairings_of(variant).any? { |pairing| pairing&.verdict == "inconclusive" }

        #: (String) -> Array[Verdicts::GuardReading]
        def guards_of(variant) = plan.awaits_guards ? @guards.readings_of(variant) : []

        #: (Pairing?) -> Integer?
        def more_rounds_for(pairing)
          return unless pairing

          guesses = [pairing.more_rounds, (pairing.more_rounds_to_rule_out_loss if plan.gate)]
          guesses.compact.min
        end

        # One for each primary metric; nil for one that this version does not know.
        #: (String) -> Array[Pairing?]
        def pairings_of(variant)
          metrics = @run.experiment.metrics_of(@workload).values_at(*@run.experiment.primary_of(@workload))
          metrics.map { |metric| Pairing.new(plan, @run.rounds, variant, metric) if metric }
        end
      end
    end
  end
end
