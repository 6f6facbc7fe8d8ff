# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # The settings that were measured, as one ranked table.
      class Table
        HEAD = ["setting", "rate", "interval", "p99", "PSS", "rounds", "limited by"].freeze #: Array[String]
        NOTE = "Rates are actions a second, with intervals at 95%. " \
          "Only a chosen setting is confirmed on fresh rounds. " \
          "The others are rough, and scaled for the machine's drift." #: String

        # @rbs @sizing: Sizing

        #: (Sizing) -> void
        def initialize(sizing)
          @sizing = sizing
        end

        # Nil if it would be empty.
        #: () -> Reports::Sheet?
        def sheet
          body = @sizing.ranked.map { |standing| row_of(standing) }
          Reports::Sheet.new(head: HEAD, body:, word_columns: [HEAD.size - 1]) if body.any?
        end

        #: () -> Array[String]
        def left_out = @sizing.left_out.map { |setting, reason| "#{setting.name}: #{reason.chomp(".")}." }

        private

        #: (Standing) -> Array[String]
        def row_of(standing)
          [
            standing.setting.name,
            Reports::Numbers.digits(standing.rate),
            [standing.low, standing.high].compact.map { |rate| Reports::Numbers.digits(rate) }.join(" to "),
            quantity(standing.p99, "s"),
            quantity(standing.pss, "B"),
            standing.rates.size.to_s,
            Analysis::Capacity::Bottleneck::WORDS.fetch(standing.limited_by.to_s, "")
          ]
        end

        #: (Float?, String) -> String
        def quantity(value, unit) = value ? Reports::Numbers.quantity(value, unit) : ""
      end
    end
  end
end
