# frozen_string_literal: true

module Railgauge
  module Reports
    # The sections of the page that have charts and tables for each workload. One with nothing to show is left out.
    class HtmlWorkloadSections
      GC_METRICS = [
        "allocations", "allocated_bytes", "gc_count", "minor_gc_count", "major_gc_count", "gc_time", *Mode::PAUSES
      ].freeze #: Array[String]
      MEMORY_METRICS = %w[
        pss memory_growth rss private peak_rss outside_heap live_slots free_slots fragmentation
      ].freeze #: Array[String]

      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      # Memory comes first where it is the question.
      #: () -> Array[String]
      def to_a
        of_time = [other_metrics, latency, actions, rounds, users, warmup, startup]
        memory_first = @findings.workloads.all? { |workload| workload.mode_traits.samples_memory }
        sections = memory_first ? [memory, *of_time] : [*of_time, memory]
        [*sections, garbage_collection].compact
      end

      private

      #: () -> String?
      def other_metrics
        section("Other metrics", "Each band is a margin.") do |workload|
          figures(leads(workload).guards, leads(workload).exploratory)
        end
      end

      #: () -> String?
      def latency
        section("Latency") do |workload|
          plots = time_plots(workload)
          sheets = Sheets::Percentiles.on(@findings, workload.name)
          wide_tables = sheets.filter_map { |sheet| Markup.table(sheet, style: "sheet wide") }
          figures(plots.percentiles, plots.distribution) + wide_tables
        end
      end

      #: () -> String?
      def actions
        section("Actions", ("Each action's time is a guard." if @findings.verdicts.any?)) do |workload|
          table = Markup.wrapping_table(Sheets::Actions.new(@findings, workload.name).sheet)
          figures(leads(workload).actions, Charts::ActionPlots.new(@findings, workload).splits) + [table].compact
        end
      end

      #: () -> String?
      def rounds
        note = "A trend here means that something changed while the run went on."
        section("Rounds", note) { |workload| figures(trial_plots(workload).rounds) }
      end

      #: () -> String?
      def users = section("User completion times") { |workload| figures(time_plots(workload).users) }

      #: () -> String?
      def warmup
        section("Warm-up", "From the pilot, which is not timed.") { |workload| figures(time_plots(workload).warmup) }
      end

      #: () -> String?
      def startup = section("Start-up") { |workload| figures(trial_plots(workload).startup) }

      #: () -> String?
      def memory
        section("Memory") do |workload|
          plots = Charts::MemoryPlots.new(@findings, workload)
          means = Sheets::Means.new(@findings, workload, only: MEMORY_METRICS)
          pools = Sheets::Pools.new(@findings, workload.name)
          figures(plots.totals, plots.places, plots.workers) + tables(means.sheet, pools.sheet)
        end
      end

      #: () -> String?
      def garbage_collection
        section("Garbage collection") do |workload|
          means = Sheets::Means.new(@findings, workload, only: GC_METRICS)
          counters = Sheets::Counters.new(@findings, workload.name)
          figures(trial_plots(workload).collections) + tables(means.sheet, counters.sheet)
        end
      end

      # The block gives one workload's parts.
      #: (String, ?String?) { (Analysis::Summary) -> Array[String] } -> String?
      def section(title, note = nil, &parts_of) = Markup.section(title, note, @findings.workloads.flat_map(&parts_of))

      #: (*Chart[Charts::Row]?) -> Array[String]
      def figures(*charts) = charts.filter_map { |chart| Markup.figure(chart) }

      #: (*Sheet?) -> Array[String]
      def tables(*sheets) = sheets.filter_map { |sheet| Markup.table(sheet) }

      #: (Analysis::Summary) -> Charts::Leads
      def leads(workload) = Charts::Leads.new(@findings, workload)

      #: (Analysis::Summary) -> Charts::TimePlots
      def time_plots(workload) = Charts::TimePlots.new(@findings, workload)

      #: (Analysis::Summary) -> Charts::TrialPlots
      def trial_plots(workload) = Charts::TrialPlots.new(@findings, workload)
    end
  end
end
