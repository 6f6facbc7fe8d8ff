# frozen_string_literal: true

module Railgauge
  module Analysis
    module HiddenWork
      # One variant set against another on a workload, to weigh what its clock missed against what its clock showed.
      # Either may be the baseline. All seconds are those of one trial's timed span.
      class Rivals
        attr_reader :workload #: Workload
        # The one whose hidden work is in question.
        attr_reader :name #: String
        attr_reader :rival #: String
        # Whichever of the two is not the baseline.
        attr_reader :candidate #: String

        # @rbs @run: Run
        # @rbs @rounds: Array[Round]
        # @rbs @verdicts: Array[String] -- of the candidate's primary comparisons

        # The variant against its baseline, and its baseline against it.
        #: (Run, Workload, String, primary: Array[Comparison]) -> Array[Rivals]
        def self.both_ways(run, workload, candidate, primary:)
          baseline = run.experiment.baseline_of(candidate)
          verdicts = primary.select { |comparison| comparison.variant == candidate }.map(&:verdict)
          [
            new(run, workload, name: candidate, rival: baseline, candidate:, verdicts:),
            new(run, workload, name: baseline, rival: candidate, candidate:, verdicts:)
          ]
        end

        #: (Run, Workload, name: String, rival: String, candidate: String, verdicts: Array[String]) -> void
        def initialize(run, workload, name:, rival:, candidate:, verdicts:)
          @run = run
          @workload = workload
          @name = name
          @rival = rival
          @candidate = candidate
          @verdicts = verdicts
          @rounds = run.rounds_of(workload.name).select { |round| round.trial(name) && round.trial(rival) }
        end

        #: () -> bool
        def same_program?
          both = @run.experiment.variants.select { |variant| [name, rival].include?(variant.name) }
          both.uniq(&:program).one?
        end

        #: () -> bool
        def isolated? = @run.pilot_of(workload.name)&.schedule == "isolated"

        # Whether a primary metric's verdict is in its favour.
        #: () -> bool
        def ahead? = @verdicts.include?((name == candidate) ? "better" : "worse")

        #: () -> bool
        def behind? = @verdicts.include?((name == candidate) ? "worse" : "better")

        # Its own diagnostic, in a typical round.
        #: (String) -> Float
        def own(diagnostic) = typical { |round| amount(round, name, diagnostic) }

        # By how much that is above its rival's.
        #: (String) -> Float
        def excess(diagnostic) = typical { |round| amount(round, name, diagnostic) - amount(round, rival, diagnostic) }

        #: () -> Float
        def rival_seconds = typical { |round| timed_seconds(round, rival) }

        #: () -> Float
        def saved_seconds = typical { |round| timed_seconds(round, rival) - timed_seconds(round, name) }

        # Hidden work is mostly read as CPU time, which a busy machine does not stretch as it does the gain.
        #: () -> Float
        def least_saved_seconds
          saved_cpu = typical { |round| cpu_per_action(round, rival) - cpu_per_action(round, name) }
          [saved_seconds, saved_cpu * timed_actions].min.to_f
        end

        #: (Float) -> bool
        def beyond_margin?(seconds) = seconds > rival_seconds * @run.experiment.margin_of("time")

        # Of a trial. A script's quick iterations are timed in bulk, so it has fewer samples than actions.
        #: () -> Float
        def samples = typical { |round| round.trial(name)&.durations.to_a.size.to_f }

        #: () -> Integer
        def timed_actions = [@run.pilot_of(workload.name)&.actions.to_i, samples.round, 1].max.to_i

        #: () -> Float
        def warmup_actions = typical { |round| round.warmup.to_f }

        # How the first sentence, which is about the candidate, refers to it.
        #: () -> String
        def subject = (name == candidate) ? "it" : name

        #: (String, String, ?undermines: bool, ?clause: String?) -> Caveat
        def caveat(code, message, undermines: false, clause: nil)
          Caveat.new(code:, message:, workload: workload.name, variant: candidate, undermines:, clause:)
        end

        private

        # The lower median, so that one odd round in two proves nothing.
        #: () { (Round) -> Float } -> Float
        def typical(&reading)
          values = @rounds.map(&reading).sort
          values.empty? ? 0.0 : values.fetch((values.size - 1) / 2)
        end

        #: (Round, String, String) -> Float
        def amount(round, variant, diagnostic)
          trial = round.trial(variant)
          trial ? trial.diagnostics.fetch(diagnostic, 0.0) : 0.0
        end

        # Without that of its jobs.
        #: (Round, String) -> Float
        def cpu_per_action(round, variant)
          round.reading(variant, "cpu_time").to_f - amount(round, variant, "job_cpu_seconds")
        end

        # At a fixed rate every span is as long, whatever the actions take.
        #: (Round, String) -> Float
        def timed_seconds(round, variant)
          trial = round.trial(variant)
          return 0.0 unless trial

          load_seconds = trial.diagnostics["load_seconds"] unless workload.rate
          load_seconds || trial.durations.sum(0.0)
        end
      end
    end
  end
end
