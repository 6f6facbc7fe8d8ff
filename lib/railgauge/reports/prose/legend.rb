# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # What a reader must know of the intervals and verdicts.
      class Legend
        # @rbs @findings: Analysis::Findings
        # @rbs @plan: Plan

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
          @plan = findings.run.plan
        end

        # Empty if there is nothing to explain.
        #: () -> String
        def to_s = [*about_verdicts, *about_hosts, *about_lanes].join(" ")

        private

        #: () -> Array[String]
        def about_verdicts
          return [] if @findings.comparisons.empty?

          sentences = ["Intervals are at #{Numbers.percent(@plan.level)} and the margin is #{margins}."]
          sentences.concat(about_gate, about_guards, about_growth)
          sentences << "A primary metric shows the overall verdict." if @findings.verdicts.any?(&:overruled?)
          sentences << "An exploratory verdict is a lead, not proof." unless @findings.comparisons.all?(&:primary)
          sentences + about_looks
        end

        #: () -> Array[String]
        def about_gate
          return [] if @findings.comparisons.none?(&:no_worse)

          ["A gate stops once a loss is ruled out. Run without --fail-on to tell better from equivalent."]
        end

        #: () -> Array[String]
        def about_looks
          return [] if @findings.complete
          return ["A new verdict is given only after #{looks} rounds."] unless @plan.every_round?

          ["A verdict rests on #{@plan.looks.first} or more rounds in a row from the first."]
        end

        #: () -> Array[String]
        def about_guards
          readings = @findings.verdicts.flat_map(&:guards)
          return [] if readings.empty?

          margins = readings.map { |reading| reading.guard.margin }.uniq
          margin = margins.one? ? Numbers.percent(margins.fetch(0)) : "its own margin"
          sentences = ["A guard that is surely worse, by over #{margin}, makes the verdict mixed."]
          sentences << "An unsettled one is estimated to be, but is not proven." if readings.any?(&:open?)
          sentences
        end

        #: () -> Array[String]
        def about_growth
          least = @findings.least_margin_of(Figures::GROWTH)
          return [] unless least

          ["The margin of memory growth is at least #{Figures.value(Figures::GROWTH, least)} a million actions."]
        end

        # Such as "2%, or 5% for pss".
        #: () -> String
        def margins
          experiment = @plan.experiment
          of_metrics = experiment.margins.map { |metric, margin| "#{Numbers.percent(margin)} for #{metric}" }
          [Numbers.percent(experiment.margin), *of_metrics].join(", or ")
        end

        # Such as "5, 10 or 20".
        #: () -> String
        def looks
          last = @plan.looks.last
          earlier = @plan.looks.take(@plan.looks.size - 1)
          earlier.empty? ? last.to_s : "#{earlier.join(", ")} or #{last}"
        end

        #: () -> String?
        def about_lanes
          rounds = @findings.run.rounds
          count = rounds.count { |round| round.at_once > 1 }
          return if count.zero?

          "Of the #{rounds.size} rounds, #{count} ran beside another workload's, on separate cores."
        end

        #: () -> String?
        def about_hosts
          count = @findings.run.rounds.uniq(&:host_name).size
          return unless count > 1

          "Only ratios are pooled over the #{count} hosts. " \
            "A workload's values with a unit are those of the host that has most of its rounds."
        end
      end
    end
  end
end
