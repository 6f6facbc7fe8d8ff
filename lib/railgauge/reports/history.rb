# frozen_string_literal: true

module Railgauge
  module Reports
    # The primary comparisons of several runs, oldest first. Each ratio is against its own run's baseline.
    class History
      # @rbs @entries: Array[[String, String, Comparison]]
      # @rbs @margin: Array[Float]

      # Takes findings by the name of their folder.
      #: (Hash[String, Analysis::Findings]) -> void
      def initialize(runs)
        @entries = runs.flat_map do |folder, findings|
          started = findings.run.rounds.filter_map(&:started_at).min or raise InputError, "#{folder} has no measured round, so it has no place in time"
          findings.comparisons.select(&:primary).map { |comparison| [started, folder, comparison] }
        end.sort_by { |started, folder, _| [started, folder] }
        raise InputError, "these runs have no comparison" if @entries.empty?

        @margin = Forests.new(runs.values.fetch(-1)).margin
      end

      #: () -> String
      def terminal
        rows = @entries.map do |started, folder, each|
          [started[0, 16].to_s.tr("T", " "), folder, each.workload, each.variant, each.metric, Figures.new(each).change, Figures.new(each).interval, each.verdict].map { |cell| Text.safe(cell) }
        end
        "#{Grid.new([["when (UTC)", "run", "workload", "variant", "metric", "change"], *rows], left: [1, 2, 3, 4, 7]).lines.join("\n")}\n"
      end

      #: () -> String
      def json = Json.text({format: Json::FORMAT, comparisons: @entries.map { |started, folder, each| {run: folder, started_at: started}.merge(each.to_h.slice(*Json::COMPARISON_FIELDS)) }})

      #: () -> String
      def html
        charts = @entries.select { |_, _, each| each.ratio }.group_by { |_, _, each| "#{each.workload}: #{Figures.label(each.metric)}" }.map do |title, entries|
          Markup.figure(Chart.new(type: "history", title:, x: "when the run began (UTC)", y: Forests::AXIS, margin: @margin, rows: rows(entries)))
        end
        variants = "<div id=\"variants\" hidden>#{Markup.data([*@entries.map { |_, _, each| each.variant }.uniq, "variant"].uniq)}</div>"
        body = [Markup.text("h1", "Changes over #{Numbers.count(@entries.uniq { |entry| entry[1] }.size, "run")}"), Markup.section("Primary comparisons", "Each is against its own run's baseline. The band is the margin.", charts), variants]
        Document.page(title: "History", body: body.join("\n"), libraries: %w[vega vega-lite vega-embed], own: "report")
      end

      private

      # Where each run has one variant, as a gate's has, they form one line whatever their names.
      #: (Array[[String, String, Comparison]]) -> Array[Array[untyped]]
      def rows(entries)
        lone = entries.uniq { |entry| entry[1] }.size == entries.size && entries.uniq { |entry| entry[2].variant }.size > 1
        entries.map do |started, folder, each|
          [lone ? "variant" : each.variant, started, *[each.ratio, each.low, each.high].map { |ratio| ratio && Chart.short((ratio - 1) * 100) }, each.verdict, folder]
        end
      end
    end
  end
end
