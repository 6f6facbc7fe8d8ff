# frozen_string_literal: true

module Railgauge
  module Reports
    module TerminalParts
      # The lines on what each variant ran with. Workloads that ran alike share theirs.
      class SetupList
        # A longer name would leave no room for what follows it.
        WIDEST_NAME = 24 #: Integer

        # @rbs @findings: Analysis::Findings
        # @rbs @setups: Sheets::Setups

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
          @setups = Sheets::Setups.new(findings)
        end

        #: () -> Array[String]
        def lines
          groups = @findings.workloads.group_by { |workload| variant_lines(@setups.by_variant(workload)) }
          groups.flat_map do |shared_lines, workloads|
            next [] if shared_lines.empty?

            names = workloads.map { |workload| Text.safe(workload.name) }.join(", ")
            title = groups.one? ? @setups.title : "#{@setups.title} on #{names}"
            Text.wrap("#{title}:") + shared_lines
          end
        end

        private

        #: (Hash[String, String]) -> Array[String]
        def variant_lines(settings_by_variant)
          width = settings_by_variant.keys.map { |variant| Text.width(Text.safe(variant)) }.max.to_i
          settings_by_variant.flat_map do |variant, settings|
            name = Text.safe(variant)
            next Text.wrap("#{name}: #{settings}", first: "  ", rest: "    ") if width > WIDEST_NAME

            first = "  #{Text.ljust(name, width)}  "
            Text.wrap(settings, first:, rest: " " * Text.width(first))
          end
        end
      end
    end
  end
end
