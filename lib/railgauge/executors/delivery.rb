# frozen_string_literal: true

module Railgauge
  module Executors
    # What one worker has sent for one workload. A result enters the run once, with its voided attempts and its logs.
    class Delivery
      VOID_LOG = /\Avoid-\d+\z/ #: Regexp

      # @rbs @folder: String
      # @rbs @journal: Store::Journal

      #: (String, Store::Journal) -> void
      def initialize(folder, journal)
        @folder = folder
        @journal = journal
      end

      #: (Pilot) -> void
      def store_pilot(pilot)
        return if run.pilot_of(pilot.workload)

        with_voids_and_logs(pilot.workload, number: Tasks::PILOT) { @journal.add_pilot(pilot) }
      end

      #: (Round) -> void
      def store_round(round)
        return if run.rounds.any? { |stored| stored.number == round.number && stored.workload == round.workload }
        return unless Analysis::Stopping.new(run).takes?(round)

        with_voids_and_logs(round.workload, number: round.number) { @journal.add_round(round) }
      end

      # A failure has no number, and brings the attempts at every round.
      #: (Failure) -> void
      def store_failure(failure)
        return if run.failure_of(failure.workload) || Analysis::Stopping.new(run).done?(failure.workload)

        with_voids_and_logs(failure.workload, number: nil) { @journal.add_failure(failure.workload, failure.cause) }
      end

      private

      #: () -> Run
      def run = @journal.run

      #: (String, number: Integer?) { () -> void } -> void
      def with_voids_and_logs(workload, number:)
        logs = read_logs
        store_voids(workload, number, logs)
        yield
        @journal.write_logs(workload, logs.reject { |name, _text| name.match?(VOID_LOG) })
      end

      #: () -> Hash[String, String]
      def read_logs
        Dir.glob("logs/*.log", base: @folder).to_h do |file|
          [File.basename(file, ".log"), File.binread(File.join(@folder, file))]
        end
      end

      # Several attempts may be alike, so each stored one stands for just one that arrives.
      #: (String, Integer?, Hash[String, String]) -> void
      def store_voids(workload, number, logs)
        stored_counts = run.voids_of(workload).tally
        Dir.glob("void-*.json", base: @folder).sort.each do |file|
          void = Store::RecordFile.read(File.join(@folder, file), Void)
          next if number && void.number != number

          if stored_counts.fetch(void, 0).positive?
            stored_counts[void] -= 1
          else
            log = logs.fetch(File.basename(file, ".json"), "")
            @journal.add_void(void, logs: {void.variant.to_s => log})
          end
        end
      end
    end
  end
end
