# frozen_string_literal: true

module Railgauge
  module Config
    # Settles the metrics that decide when each workload stops.
    class Primaries
      # @rbs @workloads: Array[Workload]
      # @rbs @field: Field?

      #: (Field, Array[Workload]) -> Array[String]
      def self.names(field, workloads)
        known = workloads.flat_map { |workload| workload.metrics.keys }.uniq
        field.filled_list.map { |item| item.choice(known) }.uniq
      end

      # Those of the named metrics that the workload can read.
      #: (Field, Workload, among: Array[Workload]) -> Array[String]
      def self.readable(field, workload, among:)
        asked = names(field, among)
        found = asked & workload.readable
        return found unless found.empty?

        what = workload.kind_traits.serves_http ? "is in #{workload.mode} mode" : "is a #{workload.kind}"
        field.refuse("#{workload.name} #{what}, which does not read #{asked.join(" or ")}", hint: "choose from #{workload.readable.join(", ")}")
      end

      # The field is the experiment's `primary`.
      #: (Array[Workload], Field?) -> void
      def initialize(workloads, field)
        @workloads = workloads
        @field = field
      end

      # A workload keeps its own, or takes those of the experiment's that it can read, or else its mode's.
      #: () -> Array[Workload]
      def workloads
        shared = @field&.then { |field| Primaries.names(field, @workloads) } || ["time"]
        @workloads.map { |workload| workload.with(primary: primary_of(workload).then { |own| own unless own == shared }) }
      end

      private

      #: (Workload) -> Array[String]
      def primary_of(workload)
        field = @field
        return workload.primary || Primaries.readable(field, workload, among: @workloads) if field

        workload.primary || [workload.rate ? "p99" : Mode::TABLE.fetch(workload.mode).primary]
      end
    end
  end
end
