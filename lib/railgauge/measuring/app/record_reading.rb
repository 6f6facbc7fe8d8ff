# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Runs the Ruby of a scenario's `records` in one variant's prepared copy. All variants draw from what it gives.
      class RecordReading
        EMPTY_HINT = "make such rows in the workload's `setup`, or remove the actions that need them" #: String
        RAISED_HINT = "it runs in the app of the first variant, and must give a list of Strings or numbers, " \
          "or of Arrays of those" #: String

        # @rbs @scenario: Traffic::Scenario
        # @rbs @slot: Staging::Slot
        # @rbs @data: Staging::DataProvisioner

        #: (Traffic::Scenario, Staging::Slot, Staging::DataProvisioner) -> void
        def initialize(scenario, slot, data)
          @scenario = scenario
          @slot = slot
          @data = data
        end

        # By name. A list that could not be read has its failure.
        #: () -> Hash[String, Traffic::Records::List]
        def lists
          return {} if @scenario.records.empty?

          reports = read_reports
          @scenario.records.keys.each_with_index.to_h { |name, index| [name, list_of(name, reports.fetch(index))] }
        end

        private

        #: () -> Array[ProbeClient::RecordsReport]
        def read_reports
          words = [*Staging::Task.probe_words("records"), @scenario.account&.code.to_s]
          words.concat(@scenario.records.values.map(&:code))
          details = [@slot.workload.reset.inspect, *words]
          step = Staging::Cached::Step.new(@slot, Staging::Cached::Kind::RECORDS, details)
          @data.retry_with_copies { step.call { run_task(words) } }
        end

        # An error may be bad luck.
        #: (Array[String]) -> Array[ProbeClient::RecordsReport]
        def run_task(words)
          @slot.run_reset_commands
          channel = Staging::Task.new(@slot, words, purpose: "reading the records").run
          reports = channel.records("records").map { |record| ProbeClient::RecordsReport.from_stored(record) }
          @slot.trail&.spoil if reports.any?(&:error)
          reports
        end

        #: (String, ProbeClient::RecordsReport) -> Traffic::Records::List
        def list_of(name, report) = Traffic::Records::List.new(report.lists, failure: failure_of(name, report))

        #: (String, ProbeClient::RecordsReport) -> Error?
        def failure_of(name, report)
          at = @scenario.records.fetch(name).location
          error = report.error
          return InputError.new("`records :#{name}` failed (#{error.summary})", at:, hint: RAISED_HINT) if error

          index = report.lists.index(&:empty?)
          return unless index

          whose = report.lists.all?(&:empty?) ? "" : " for user #{index + 1}"
          InputError.new("`records :#{name}` found nothing#{whose}", at:, hint: EMPTY_HINT)
        end
      end
    end
  end
end
