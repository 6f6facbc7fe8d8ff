# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Says in one sentence what an overall verdict is, with all that could change the reader's decision.
      class VerdictSentence
        # Best first: summed RSS counts shared pages many times.
        MEMORY_METRICS = %w[pss rss peak_rss].freeze #: Array[String]

        # @rbs @findings: Analysis::Findings
        # @rbs @overall: Analysis::Verdicts::Overall
        # @rbs @workload: Workload
        # @rbs @objections: Objections
        # @rbs @jobs: JobClauses

        #: (Analysis::Findings, Analysis::Verdicts::Overall) -> void
        def initialize(findings, overall)
          @findings = findings
          @overall = overall
          @workload = findings.run.experiment.workload(overall.workload) || raise(ArgumentError, overall.workload)
          @objections = Objections.new(findings, overall, @workload)
          @jobs = JobClauses.new(findings, overall)
        end

        #: () -> String
        def to_s
          deciding = @overall.primary_by_weight.first
          return without_figures unless deciding

          sentence = sentence_on(deciding)
          finding = "#{@jobs.preface(deciding)}#{sentence.finding}"
          statement = primary_decides? ? sentence.statement : "#{opening}: #{finding}"
          outlook = sentence.outlook unless @overall.overruled?
          ["#{statement}#{additions(deciding)}.", *outlook].join(" ")
        end

        # All but the verdict and the names, as clauses. There must be a primary comparison.
        #: () -> String
        def findings
          deciding = @overall.primary_by_weight.fetch(0)
          sentence_on(deciding).finding + additions(deciding)
        end

        private

        #: () -> String
        def variant = Text.safe(@overall.variant)

        #: () -> String
        def rival = "#{Text.safe(@overall.baseline)} on #{Text.safe(@overall.workload)}"

        #: (Comparison) -> Sentence
        def sentence_on(comparison)
          Sentence.new(comparison, per: @workload.unit, imported: !@findings.run.plan.imported_from.nil?)
        end

        #: () -> bool
        def primary_decides? = @overall.primary_by_weight.fetch(0).word == @overall.word

        #: () -> String
        def opening
          return "#{variant} against #{rival} is #{@overall.verdict}" unless @overall.verdict == "different"
          return "#{variant} does different work than #{rival}" if @jobs.other_differences.any?

          "#{variant} divides its work differently from #{rival}"
        end

        #: (Comparison) -> String
        def additions(deciding)
          objections = @objections.to_a
          conjunction = deciding.worse? ? "and" : "but"
          clauses = [*other_findings(deciding), *@jobs.change, *memory_use].map { |clause| ", and #{clause}" }
          clauses << ", #{conjunction} #{objections.join(", and ")}" if objections.any?
          "#{age if deciding.answered?}#{clauses.join}"
        end

        #: (Comparison) -> Array[String]
        def other_findings(deciding)
          others = @overall.primary_by_weight - [deciding]
          read = others.map { |comparison| sentence_on(comparison).finding }
          read + unread_metrics
        end

        #: () -> Array[String]
        def unread_metrics
          @overall.unread.map { |metric| "no round has a reading of #{Figures.label(metric)} for both" }
        end

        # A process may get faster or slower with age, and nothing is known beyond this.
        #: () -> String?
        def age
          run = @findings.run
          pilot = run.pilot_of(@workload.name)
          return if pilot.nil? || run.plan.imported_from
          return if @workload.kind_traits.runs_to_exit || @workload.mode_traits.times_boot

          rounds = run.rounds_of(@workload.name)
          oldest = rounds.map { |round| round.warmup + pilot.actions + round.most_actions_at_rates }.max
          " in processes up to #{Numbers.count(oldest, @workload.unit)} old" if oldest
        end

        # Nil where memory is primary, and so is spoken of already.
        #: () -> String?
        def memory_use
          return if @findings.run.experiment.primary_of(@workload.name).intersect?(MEMORY_METRICS)

          by_metric = @findings.comparisons_of(@workload.name, @overall.variant).to_h { |one| [one.metric, one] }
          memory = by_metric.values_at(*MEMORY_METRICS).compact.first
          Sentence.memory_use(memory) if memory
        end

        #: () -> String
        def without_figures
          subject = (@overall.verdict == "inconclusive") ? "#{variant} against #{rival} has no verdict" : opening
          "#{subject}: #{[*@objections.to_a, *unread_metrics].join(", and ")}."
        end
      end
    end
  end
end
