# frozen_string_literal: true

module Railgauge
  module Reports
    # The report as one page, whose charts Vega-Lite draws.
    class Html
      GC_METRICS = %w[allocations gc_count minor_gc_count major_gc_count gc_time].freeze #: Array[String]
      MEMORY_METRICS = %w[pss rss private peak_rss outside_heap live_slots free_slots fragmentation].freeze #: Array[String]

      # @rbs @findings: Analysis::Findings
      # @rbs @sheets: Sheets
      # @rbs @forests: Forests
      # @rbs @plots: Hash[Analysis::Summary, Plots]

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
        @sheets = Sheets.new(findings)
        @forests = Forests.new(findings)
        @plots = findings.workloads.to_h { |workload| [workload, Plots.new(findings, workload)] }
      end

      #: () -> String
      def to_s
        variants = "<div id=\"variants\" hidden>#{Markup.data(experiment.variants.map(&:name))}</div>"
        Document.page(title: experiment.name, body: [header, *changes, *readings, *evidence, variants].compact.join("\n"), libraries: %w[vega vega-lite vega-embed], own: "report")
      end

      private

      #: () -> Experiment
      def experiment = @findings.run.experiment

      #: () -> String
      def header
        first, *rest = Headlines.new(@findings).to_a
        count = @findings.caveat_messages.size
        [
          "<header>", Markup.text("p", experiment.name, "name"), Markup.text("h1", first || experiment.name), *rest.map { |sentence| Markup.text("p", sentence, "answer") },
          ("<p class=\"warning\"><a href=\"#caveats\">#{Numbers.count(count, "caveat")}</a> #{(count == 1) ? "bears" : "bear"} on this result.</p>" if count.positive?), "</header>"
        ].join
      end

      #: () { (Analysis::Summary, Plots) -> Array[Chart | Array[Array[String]] | nil] } -> Array[String?]
      def each_workload
        @plots.flat_map { |workload, plots| yield(workload, plots).map { |part| part.is_a?(Array) ? Markup.table(part) : Markup.figure(part) } }
      end

      #: () -> Array[String?]
      def changes
        [
          Markup.section("Changes", "#{Legend.of(@findings)} The band is the usual margin.", @forests.primary.map { |chart| Markup.figure(chart) }),
          Markup.section("Other metrics", "These are exploratory.", each_workload { |workload| [@forests.exploratory(workload)] })
        ]
      end

      #: () -> Array[String?]
      def readings
        [
          Markup.section("Latency", nil, each_workload { |_, plots| [plots.percentiles, plots.distribution] }),
          Markup.section("Actions", nil, each_workload { |workload| [@forests.actions(workload), @sheets.actions(workload)] }),
          Markup.section("Rounds", "A trend here means that something changed while the run went on.", each_workload { |_, plots| [plots.rounds] }),
          Markup.section("User completion times", nil, each_workload { |_, plots| [plots.users] }),
          Markup.section("Warm-up", "From the pilot, which is not timed.", each_workload { |_, plots| [plots.warmup] }),
          Markup.section("Start-up", nil, each_workload { |_, plots| [plots.startup] }),
          Markup.section("Memory", nil, each_workload { |workload, plots| [plots.memory, plots.heap, plots.workers, @sheets.means(workload, only: MEMORY_METRICS), @sheets.pools(workload)] }),
          Markup.section("Garbage collection", nil, each_workload { |workload, plots| [plots.collections, @sheets.means(workload, only: GC_METRICS), Counters.new(@findings).rows(workload.name)] })
        ]
      end

      #: () -> Array[String?]
      def evidence
        caveats = Markup.list(@findings.caveat_messages)&.sub("<ul>", '<ul id="caveats" class="wide">')
        [
          Markup.section("All figures", nil, @findings.workloads.filter_map { |workload| figures(workload) }),
          Markup.section(Setups.new(@findings).title, nil, [Markup.table(@sheets.setups)&.sub('"sheet"', '"sheet wide prose"')]), Markup.section("Caveats", nil, [caveats]),
          Markup.section("To repeat this run", @sheets.machine, [Markup.text("pre", @sheets.command || "This run did not record its command.", "wide")])
        ]
      end

      #: (Analysis::Summary) -> String?
      def figures(workload)
        rows = @sheets.comparisons(workload, @findings.comparisons.select { |each| each.workload == workload.name })
        table = Markup.table(rows.empty? ? @sheets.means(workload) : rows) or return
        "<details class=\"wide\"#{" open" if @findings.workloads.one?}>#{Markup.text("summary", Caption.new(@findings, workload).to_s)}#{table}</details>"
      end
    end
  end
end
