# frozen_string_literal: true

module Railgauge
  module Reports
    # The terminal's table of each action's time under one variant, with what Rails spent it on.
    class ActionTable
      PARTS = {"db_time" => "database", "view_time" => "views", "queries" => "queries"}.freeze #: Hash[String, String]
      WIDEST_NAME = 20 #: Integer

      # @rbs @actions: Array[Analysis::ActionFigures]
      # @rbs @variant: String

      #: (Analysis::Findings, String, String) -> void
      def initialize(findings, workload, variant)
        @actions = findings.actions.select { |figures| figures.workload == workload }
        @variant = variant
      end

      # A single action would only repeat the table of the mix.
      #: () -> Array[String]
      def lines
        return [] if @actions.size < 2

        parts = PARTS.select { |metric, _| @actions.any? { |figures| mean(figures, metric) } }
        head = ["  by action", "share", "time", *parts.values, ("change" if @actions.any? { |figures| figures.comparisons.any? })].compact
        Grid.new([head, *@actions.map { |figures| row(figures, parts.keys) }], left: [head.size]).lines
      end

      private

      #: (Analysis::ActionFigures, Array[String]) -> Array[String]
      def row(figures, parts)
        name = Text.safe(figures.action)
        name = "…#{name[-(WIDEST_NAME - 1)..]}" if name.size > WIDEST_NAME
        time = figures.comparisons.find { |each| each.variant == @variant && each.metric == "time" }&.then { |each| Figures.new(each) }
        ["    #{name}", "#{(figures.share * 100).round}%", *["time", *parts].map { |metric| mean(figures, metric).to_s }, time&.change, time&.interval].compact
      end

      #: (Analysis::ActionFigures, String) -> String?
      def mean(figures, metric)
        figures.descriptions.find { |each| each.variant == @variant && each.metric == metric }&.then { |each| Figures.value(metric, each.mean) }
      end
    end
  end
end
