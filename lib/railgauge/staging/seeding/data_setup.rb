# frozen_string_literal: true

module Railgauge
  module Staging
    module Seeding
      # Runs a workload's `setup` in one slot, and tells what its seeds made.
      class DataSetup
        MOST_PROBLEMS = 12 #: Integer

        # @rbs @slot: Slot
        # @rbs @data: DataProvisioner
        # @rbs @notify: notify

        #: (Slot, DataProvisioner, notify: notify) -> void
        def initialize(slot, data, notify:)
          @slot = slot
          @data = data
          @notify = notify
        end

        # The other slots start from the same data.
        #: (Array[Slot]) -> void
        def call(others)
          step = Cached::Step.new(@slot, Cached::Kind::SETUP, @slot.workload.setup.map(&:inspect))
          reports = LentGems.new(@slot, notify: @notify).during do
            @data.retry_with_copies { step.call(others) { run_commands } }
          end
          @notify.call("Took the data of #{@slot.workload.name} from the cache") if step.from_cache?
          lines = reports.flat_map { |report| [*made(report), *problems(report)] }
          lines.each { |line| @notify.call(System::Masking::Known.scrub(line)) }
        end

        private

        #: () -> Array[ProbeClient::SeedReport]
        def run_commands
          @slot.workload.setup.flat_map do |words|
            ProbeClient::SeedReport.all_of(Task.new(@slot, words, purpose: "setup").run)
          end
        end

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
