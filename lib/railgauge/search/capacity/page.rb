# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # A sizing as one page: the answer, latency against rate for each setting, the table and the lines.
      class Page
        # The theme has colours for this many.
        MOST_CURVES = 8 #: Integer
        # The steps of a setting's rounds are pooled, where their rates are within this ratio.
        BIN_RATIO = 1.08 #: Float

        # @rbs @sizing: Sizing
        # @rbs @files: Hash[String, Array[String]]

        #: (Sizing, files: Hash[String, Array[String]]) -> void
        def initialize(sizing, files:)
          @sizing = sizing
          @files = files
        end

        #: () -> String
        def to_s
          parts = [header, curves, settings, files, caveats]
          variants = drawn.map { |standing| standing.setting.name }
          Reports::Document.page_with_charts(title: "Capacity of #{@sizing.name}", parts:, variants:)
        end

        private

        #: () -> Array[Standing]
        def drawn = @sizing.ranked.first(MOST_CURVES)

        #: () -> String
        def header
          answer, *rest = Sentences.new(@sizing).to_a
          name = Reports::Markup.text("p", "Capacity of #{@sizing.name}", "name")
          more = rest.map { |sentence| Reports::Markup.text("p", sentence, "answer") }
          "<header>#{name}#{Reports::Markup.text("h1", answer.to_s)}#{more.join}#{differences}</header>"
        end

        #: () -> String
        def differences
          lists = @sizing.findings.map { |findings| Reports::Prose::WorkNotes.new(findings).lists }
          lists.reverse.find(&:any?).to_a.map { |list| Reports::Markup.differences(list) }.join
        end

        #: () -> String?
        def curves
          rows = drawn.flat_map { |standing| points_of(standing) }
          return if rows.empty?

          chart = Reports::Chart.new(
            type: "capacity", title: "p99 at each rate", x: "rate (actions a second)", y: "p99 (ms)",
            margin: [0.0, @sizing.question.p99_seconds * 1000], rows:
          )
          footnote = "Each curve starts with one action at a time, and stops at twice the limit."
          Reports::Markup.section("Latency against rate", nil, [Reports::Markup.figure(chart)], footnote:)
        end

        #: (Standing) -> Array[Reports::Charts::Point]
        def points_of(standing)
          bins = standing.steps.group_by { |step| step.rate.zero? ? nil : Math.log(step.rate, BIN_RATIO).round }
          points = bins.values.map do |steps|
            rate = Stats::Descriptive.mean(steps.map(&:rate))
            milliseconds = Stats::Descriptive.median(steps.map(&:p99)) * 1000
            Reports::Charts::Point.new(variant: standing.setting.name, x: rate.round(1), y: milliseconds.round(1))
          end
          points.sort_by(&:x)
        end

        #: () -> String?
        def settings
          table = Table.new(@sizing)
          left_out = Reports::Markup.list(table.left_out.map { |text| "Left out: #{text}" }, id: "left-out")
          labelled_sheet = table.sheet&.with(word_columns: Reports::Sheet.default_of(:word_columns))
          parts = [Reports::Markup.wrapping_table(labelled_sheet), left_out]
          Reports::Markup.section("Settings", nil, parts, footnote: Table::NOTE)
        end

        #: () -> String?
        def files
          blocks = @files.map do |file, lines|
            spans = ["# #{file}", *lines].map { |line| Reports::Markup.text("span", line) }
            %(<pre class="wide">#{spans.join("\n")}</pre>)
          end
          Reports::Markup.section("To use it", nil, blocks)
        end

        #: () -> String?
        def caveats
          list = Reports::Markup.list(@sizing.caveats.map(&:message).uniq, id: "caveats")
          Reports::Markup.section("Caveats", nil, [list])
        end
      end
    end
  end
end
