# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What the probe has announced without being asked.
    class Events
      # @rbs @channel: Channel

      #: (Channel) -> void
      def initialize(channel)
        @channel = channel
      end

      # The processes that can be asked questions, oldest first.
      #: () -> Array[Integer]
      def listening_pids = pids("listening")

      # The processes that have reached their first action, oldest first.
      #: () -> Array[Integer]
      def serving_pids = pids("serving")

      # The exception that ended a process, and its causes. Nil if none has crashed.
      #: () -> Array[RaisedError]?
      def crash = errors_of("crashed")

      # Why the app's config/puma.rb could not be read.
      #: () -> RaisedError?
      def puma_config_error = errors_of("puma_config_failed")&.first

      # The headers that a proxy in front of it would send. Nil until a Rails app has loaded.
      #: () -> Hash[String, String]?
      def site_headers = @channel.records("site").first&.fetch("headers")&.compact

      #: () -> bool
      def rate_limited? = @channel.records("rate_limited").any?

      # What the fence has kept the program from, oldest first.
      #: () -> Array[Refusal]
      def refusals = @channel.records("refused").map { |record| Refusal.from_stored(record) }

      #: () -> bool
      def used_shared_temp? = @channel.records("shared_temp").any?

      # Whether the warden has stopped it for printing without end.
      #: () -> bool
      def flooded? = @channel.records("flooded").any?

      # The first database or cache that the program was kept from.
      #: () -> CopyRequest?
      def copy_request
        record = @channel.records("copy_wanted").first
        CopyRequest.from_stored(record) if record
      end

      #: () -> Proof?
      def preflight_proof
        record = @channel.records("preflight").first
        Proof.from_stored(record) if record
      end

      # Of a benchmark-ips script.
      #: () -> Array[IpsBlock]
      def ips_blocks = @channel.records("reports").map { |record| IpsBlock.from_stored(record) }

      # The CPU time that a script used between its last iteration and its exit.
      #: () -> Float?
      def ending_cpu_seconds = @channel.records("ended").first&.fetch("cpu_seconds")

      # The latest word from each Ruby process of a command.
      #: () -> Array[Lifetime]
      def lifetimes
        latest_by_pid = @channel.records("lifetime").to_h { |record| [record.fetch("pid"), record] }
        latest_by_pid.values.map { |record| Lifetime.from_stored(record) }
      end

      #: () -> MigrationReport
      def migration_report = MigrationReport.from_stored(@channel.records("migrated").fetch(0))

      # One for each database.
      #: () -> Array[GrowthReport]
      def growth_reports = @channel.records("grown").map { |record| GrowthReport.from_stored(record) }

      #: () -> PumaReport
      def puma_report = PumaReport.from_stored(@channel.records("puma_settings").fetch(0))

      private

      #: (String) -> Array[Integer]
      def pids(event) = @channel.records(event).map { |record| record.fetch("pid") }.uniq

      #: (String) -> Array[RaisedError]?
      def errors_of(event)
        record = @channel.records(event).first
        return unless record

        record.fetch("errors").map { |error| RaisedError.from_stored(error) }
      end
    end
  end
end
