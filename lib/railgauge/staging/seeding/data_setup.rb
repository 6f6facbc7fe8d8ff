# frozen_string_literal: true

module Railgauge
  module Staging
    module Seeding
      # Runs a workload's `setup` in one slot, and tells what its seeds made.
      class DataSetup
        MOST_PROBLEMS = 12 #: Integer

        # @rbs @slot: Slot
        # @rbs @notify: notify

        #: (Slot, notify: notify) -> void
        def initialize(slot, notify:)
          @slot = slot
          @notify = notify
        end

        #: () -> void
        def call
          reports = LentGems.new(@slot, notify: @notify).during do
            @slot.workload.setup.flat_map do |words|
              ProbeClient::SeedReport.all_of(Task.new(@slot, words, purpose: "setup").run)
            end
          end
          lines = reports.flat_map { |report| [*made(report), *problems(report)] }
          lines.each { |line| @notify.call(System::Masking::Known.scrub(line)) }
        end

        private

        #: (ProbeClient::SeedReport) -> Array[String]
        def made(report)
          return [] if report.rows.empty?

          rows = Reports::Numbers.count(report.rows.values.sum, "sample row")
          ["Made #{rows} in #{Reports::Numbers.count(report.rows.size, "table")}, from #{report.sources.join(", ")}"]
        end

        #: (ProbeClient::SeedReport) -> Array[String]
        def problems(report)
          lines = report.problems.map { |subject, cause| "Sample data, #{subject}: #{cause}" }
          others = report.problems.keys.drop(MOST_PROBLEMS)
          others.empty? ? lines : [*lines.first(MOST_PROBLEMS), "Sample data fell short in #{others.join(", ")} too"]
        end
      end
    end
  end
end
