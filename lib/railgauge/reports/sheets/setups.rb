# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of what each variant ran with, which names the workloads only if they differ in that.
      class Setups
        EVERY_WORKLOAD = "all" #: String

        # @rbs @findings: Analysis::Findings

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
        end

        #: () -> String
        def title
          return "Settings, as they were recorded" if @findings.run.plan.imported_from

          "Settings, as the processes reported them"
        end

        #: () -> Sheet?
        def sheet
          groups = workloads_by_row
          return if groups.empty?

          all_alike = groups.values.all? { |workloads| every?(workloads) }
          return Sheet.new(head: %w[variant settings], body: groups.keys, word_columns: [1]) if all_alike

          body = groups.map { |row, workloads| [*row, every?(workloads) ? EVERY_WORKLOAD : workloads.join(", ")] }
          Sheet.new(head: %w[variant settings workloads], body:, word_columns: [1, 2])
        end

        # In words, for each variant of which something is known.
        #: (Analysis::Summary) -> Hash[String, String]
        def by_variant(workload)
          lines = @findings.run.experiment.variants.to_h do |variant|
            setup = workload.pilot&.setup_of(variant.name)
            [variant.name, setup ? Prose::SetupLine.new(setup).to_s : ""]
          end
          lines.reject { |_, line| line.empty? }
        end

        private

        # For each pair of a variant and its settings, the workloads that ran so.
        #: () -> Hash[Array[String], Array[String]]
        def workloads_by_row
          groups = {} #: Hash[Array[String], Array[String]]
          @findings.workloads.each do |workload|
            by_variant(workload).each do |variant, settings|
              row = [variant, settings]
              groups[row] = [*groups[row], workload.name]
            end
          end
          groups
        end

        #: (Array[String]) -> bool
        def every?(workloads) = workloads.size == @findings.workloads.size
      end
    end
  end
end
