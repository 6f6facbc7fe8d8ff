# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # Writes out a sizing, for people and for programs.
      class Report
        # @rbs @sizing: Sizing
        # @rbs @footnotes: Footnotes
        # @rbs @table: Table
        # @rbs @lines: Lines?

        #: (Sizing) -> void
        def initialize(sizing)
          @sizing = sizing
          @footnotes = Footnotes.new(sizing.findings, caveats: sizing.caveats)
          @table = Table.new(sizing)
          best = sizing.best
          @lines = best && Lines.new(best, sizing.findings.fetch(-1).run)
        end

        #: () -> String
        def terminal
          blocks = [
            Sentences.new(@sizing).to_a.flat_map { |sentence| Reports::Text.wrap(sentence) },
            table_block,
            left_out_block,
            *files.map { |file, lines| ["#{file}:", *lines.map { |line| "  #{line}" }] },
            @footnotes.difference_lines,
            @footnotes.fence_lines,
            @footnotes.caveat_lines
          ]
          Reports::Text.paragraphs(blocks)
        end

        #: () -> String
        def json
          best = @sizing.best
          Reports::Json.text({
            format: Reports::Json::FORMAT,
            workload: @sizing.name,
            answer: Sentences.new(@sizing).to_a.fetch(0),
            problem: @sizing.problem,
            p99_limit: @sizing.question.p99_seconds,
            best: best && fields_of(best),
            settings: @sizing.ranked.map { |standing| fields_of(standing) },
            left_out: @sizing.left_out.map { |setting, reason| setting.to_h.merge({reason:}) },
            machines: @sizing.machines&.first,
            puma: @lines&.puma,
            database: @lines&.database,
            **@footnotes.json_fields
          })
        end

        #: () -> String
        def html = Page.new(@sizing, files:).to_s

        private

        #: () -> Hash[String, Array[String]]
        def files = @lines&.by_file || {}

        #: () -> Array[String]
        def table_block
          sheet = @table.sheet
          return [] unless sheet

          Reports::Grid.new([sheet.head, *sheet.body], left: sheet.word_columns).lines + Reports::Text.wrap(Table::NOTE)
        end

        #: () -> Array[String]
        def left_out_block = Reports::Text.list("Left out:", @table.left_out)

        #: (Standing) -> Hash[Symbol, _ToJson]
        def fields_of(standing)
          conditions = standing.conditions
          {
            workers: standing.setting.workers, threads: standing.setting.threads,
            rate: standing.rate, low: standing.low, high: standing.high,
            p99: standing.p99, pss: standing.pss, limited_by: standing.limited_by, rounds: standing.rates.size,
            queue_time: standing.queue_time, gvl_time: standing.gvl_time, idle_p99: conditions.alone_p99,
            hosts: standing.hosts, cores: conditions.cores, client_share: conditions.client_share_at(standing.rate)
          }
        end
      end
    end
  end
end
