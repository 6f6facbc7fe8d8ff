# frozen_string_literal: true

module Railgauge
  module Config
    # Settles the metrics that decide when each workload stops.
    class Primaries
      USUAL = %w[time].freeze #: Array[String]
      # At a fixed rate the throughput is given, so the slow actions are what is asked about.
      AT_FIXED_RATE = "p99" #: String

      # @rbs @workloads: Array[Workload]
      # @rbs @field: Field?

      # The standard metrics, and those that any of the workloads prints.
      #: (Array[Workload]) -> Array[String]
      def self.metric_names(workloads) = workloads.flat_map { |workload| workload.metrics.keys }.uniq

      #: (Field, Array[Workload]) -> Array[String]
      def self.names(field, workloads)
        known = metric_names(workloads)
        field.filled_list.map { |item| item.choice(known) }.uniq
      end

      # Those of the named metrics that the workload can read.
      #: (Field, Workload, among: Array[Workload]) -> Array[String]
      def self.readable(field, workload, among:)
        asked = names(field, among)
        readable = asked & workload.readable
        return readable unless readable.empty?

        cause = workload.kind_traits.serves_http ? "is in #{workload.mode} mode" : "is a #{workload.kind}"
        field.refuse("#{workload.name} #{cause}, which does not read #{asked.join(" or ")}",
          hint: "choose from #{workload.readable.join(", ")}")
      end

      # The field is the experiment's `primary`.
      #: (Array[Workload], Field?) -> void
      def initialize(workloads, field)
        @workloads = workloads
        @field = field
      end

      # The workloads, each with a `primary` only where it differs from the experiment's.
      #: () -> Array[Workload]
      def settle
        field = @field
        shared = field ? Primaries.names(field, @workloads) : USUAL
        @workloads.map do |workload|
          own = workload.primary || inherited_primary(workload)
          workload.with(primary: (own == shared) ? nil : own)
        end
      end

      private

      # Those of the experiment's that the workload can read, or else its mode's.
      #: (Workload) -> Array[String]
      def inherited_primary(workload)
        field = @field
        return Primaries.readable(field, workload, among: @workloads) if field
        return [AT_FIXED_RATE] if workload.rate

        [workload.mode_traits.primary]
      end
    end
  end
end
