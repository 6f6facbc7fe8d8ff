# frozen_string_literal: true

module Railgauge
  module Reports
    # One line on how a workload was measured.
    class Caption
      # @rbs @findings: Analysis::Findings
      # @rbs @workload: Analysis::Summary

      #: (Analysis::Findings, Analysis::Summary) -> void
      def initialize(findings, workload)
        @findings = findings
        @workload = workload
      end

      #: () -> String
      def to_s
        tool = @findings.run.plan.imported_from
        return "#{Text.safe(@workload.name)} · from #{tool} · #{Numbers.count(@workload.rounds, "run")}" if tool

        [
          Text.safe(@workload.name), *manner,
          Numbers.count(@workload.rounds, "round"), ("#{@workload.voided} voided" if @workload.voided.positive?),
          Numbers.duration(@workload.seconds)
        ].compact.join(" · ")
      end

      private

      # Start-ups, commands and trials of memory are always one at a time.
      #: () -> Array[String?]
      def manner
        schedule = @workload.schedule unless @workload.schedule == "interleaved" || %w[startup memory].include?(@workload.mode) || @workload.kind == "command"
        if @workload.kind == "app"
          [@workload.mode, *load, schedule]
        else
          [@workload.kind, (@workload.mode == "memory") ? "memory" : schedule]
        end
      end

      #: () -> Array[String?]
      def load
        users, rate, keep_alive, bootsnap = @workload.settings.values_at(:users, :rate, :keep_alive, :bootsnap)
        return ["#{bootsnap} caches"] if bootsnap
        return [("new connections" unless keep_alive)] unless %w[throughput memory].include?(@workload.mode)

        [Numbers.count(users, "user"), rate && "#{Numbers.digits(rate)} a second", keep_alive ? "keep-alive" : "new connections"]
      end
    end
  end
end
