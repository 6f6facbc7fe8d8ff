# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The charts of the primary changes with their intervals, in percent, and of the guards that overrule them.
      class Forests
        # For each workload and variant.
        MOST_GUARDS = 3 #: Integer

        # @rbs @findings: Analysis::Findings

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
        end

        # With their geometric means.
        #: () -> Array[Chart[Interval]]
        def primary
          verdicts = @findings.verdicts.select { |overall| overall.primary.any? }
          groups = chart_for_each_variant? ? verdicts.group_by(&:variant).values : [verdicts]
          groups.filter_map { |group| forest(group) }
        end

        private

        #: () -> Experiment
        def experiment = @findings.run.experiment

        # Where there are many of both, so that a row needs only its workload's name.
        #: () -> bool
        def chart_for_each_variant? = @findings.workloads.size > 1 && experiment.candidates.size > 1

        #: (Array[Analysis::Verdicts::Overall]) -> Chart[Interval]?
        def forest(verdicts)
          variants = verdicts.map(&:variant).uniq
          only_time = verdicts.flat_map(&:primary).all? { |comparison| comparison.metric == "time" }
          rows = verdicts.flat_map { |overall| rows_of(overall, names_of(overall, among: variants), only_time:) }
          geomeans = @findings.geomeans.select { |geomean| geomean.primary && variants.include?(geomean.variant) }
          rows += geomeans.map { |geomean| geomean_row(geomean) }
          return if rows.empty?

          title = title(variants, verdicts.map(&:baseline).uniq)
          Chart.new(type: "forest", title:, x: ChangeAxis::TITLE, margin: ChangeAxis.margin(experiment.margin), rows:)
        end

        #: (Array[String], Array[String]) -> String
        def title(variants, baselines)
          rivals = baselines.join(" and ")
          variants.one? ? "#{variants.first} against #{rivals}" : "Against #{rivals}"
        end

        # Only what tells the rows apart.
        #: (Analysis::Verdicts::Overall, among: Array[String]) -> Array[String]
        def names_of(overall, among:)
          names = [] #: Array[String]
          names << overall.workload if @findings.workloads.size > 1
          names << overall.variant if among.size > 1
          names
        end

        # Time goes without saying, unless nothing else is said.
        #: (Analysis::Verdicts::Overall, Array[String], only_time: bool) -> Array[Interval]
        def rows_of(overall, names, only_time:)
          ratings = Ratings::VariantRatings.new(@findings, overall)
          per = experiment.workload(overall.workload)&.unit.to_s
          primary = ratings.primary.filter_map do |rating|
            metric = rating.label(per:) if names.empty? || !only_time
            Interval.of_rating([*distinction(overall), *names, *metric].join(" · "), rating)
          end
          guards = ratings.overruling.first(MOST_GUARDS).filter_map do |rating|
            Interval.of_rating([*names, "#{rating.label(per:)} (guard)"].join(" · "), rating)
          end
          primary + guards
        end

        #: (Analysis::Verdicts::Overall) -> String?
        def distinction(overall)
          of_workload = @findings.rankings.select { |ranking| ranking.workload == overall.workload }
          ranking = of_workload.find { |one| one.baseline == overall.baseline }
          return unless ranking && [ranking.best, *ranking.ties].include?(overall)

          ranking.ties.empty? ? "the best" : "among the best"
        end

        #: (Analysis::Geomean) -> Interval
        def geomean_row(geomean)
          label = (geomean.metric == "time") ? "geometric mean" : "geometric mean · #{Figures.label(geomean.metric)}"
          word = Ratings::Words.of_geomean(@findings, geomean)
          Interval.of(label, geomean, word:, text: GeomeanFigures.new(geomean).change_with_interval)
        end
      end
    end
  end
end
