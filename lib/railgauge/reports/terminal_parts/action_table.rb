# frozen_string_literal: true

module Railgauge
  module Reports
    module TerminalParts
      # The table of each action's time under one variant, with what Rails spent it on.
      class ActionTable
        # Metrics and their headings.
        PARTS = {"db_time" => "database", "view_time" => "views", "queries" => "queries"}.freeze #: Hash[String, String]
        WIDEST_NAME = 20 #: Integer

        # @rbs @actions: Array[Analysis::ActionFigures]
        # @rbs @variant: String

        #: (Analysis::Findings, String, String) -> void
        def initialize(findings, workload, variant)
          @actions = findings.actions.select { |action| action.workload == workload }
          @variant = variant
        end

        # A single action would only repeat the table of the mix.
        #: () -> Array[String]
        def lines
          return [] if @actions.size < 2

          parts = PARTS.select { |metric, _| @actions.any? { |action| mean(action, metric) } }
          compared = @actions.any? { |action| action.comparisons.any? }
          head = [compared ? "  by action (guards)" : "  by action", "share", "time", *parts.values]
          head << "change" if compared
          rows = @actions.map { |action| row(action, ["time", *parts.keys]) }
          interval_column = head.size
          Grid.new([head, *rows], left: [interval_column]).lines
        end

        private

        #: (Analysis::ActionFigures, Array[String]) -> Array[String]
        def row(action, metrics)
          name = Text.truncate_start(Text.safe(action.action), WIDEST_NAME)
          means = metrics.map { |metric| mean(action, metric).to_s }
          ["    #{name}", Numbers.whole_percent(action.share), *means, *change_in_time(action)]
        end

        #: (Analysis::ActionFigures, String) -> String?
        def mean(action, metric)
          descriptions = action.descriptions.select { |description| description.variant == @variant }
          own = descriptions.find { |description| description.metric == metric }
          Figures.value(metric, own.mean) if own
        end

        #: (Analysis::ActionFigures) -> Array[String]
        def change_in_time(action)
          time = action.comparisons.find { |comparison| comparison.variant == @variant && comparison.metric == "time" }
          return [] unless time

          figures = Figures.new(time)
          [figures.change, figures.interval]
        end
      end
    end
  end
end
