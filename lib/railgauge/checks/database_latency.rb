# frozen_string_literal: true

module Railgauge
  module Checks
    # Sees to it that a workload's `database_latency` never goes without effect in silence.
    class DatabaseLatency < Check
      DRIVERS = "pg, mysql2, trilogy and sqlite3" #: String

      # @rbs override
      def before_boot(workload, launch)
        return unless workload.database_latency_seconds.positive? && launch.ruby.engine == "jruby"

        raise InputError.new(
          "#{workload.name} has a database_latency, but variant #{launch.variant.name} runs on JRuby, " \
            "whose JDBC drivers cannot be delayed",
          at: workload.location("database_latency"), hint: "set it to 0, or compare Rubies that use #{DRIVERS}"
        )
      end

      # @rbs override
      def after_pilot(slots, pilot)
        workload = slots.fetch(0).workload
        return [] unless workload.database_latency_seconds.positive?

        undelayed = slots.map(&:name).reject { |name| pilot.setup_of(name)&.database_latency }
        return [unused(workload, nil)] if undelayed.size == slots.size

        undelayed.map { |name| unused(workload, name) }
      end

      private

      #: (Workload, String?) -> Caveat
      def unused(workload, variant)
        subject = variant ? "#{variant} on #{workload.name}" : workload.name
        message = "`database_latency` delayed no round trip of #{subject}. Either its #{workload.unit}s make no " \
          "query, or its driver is none of #{DRIVERS}."
        clause = ["`database_latency` delayed no round trip", variant].compact.join(" of ")
        Caveat.new(code: "setting_unused", message:, workload: workload.name, variant:, clause:)
      end
    end
  end
end
