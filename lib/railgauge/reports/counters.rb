# frozen_string_literal: true

module Railgauge
  module Reports
    # The keys of `GC.stat` that no released Ruby has, such as those of a build with the GC's profiling flags.
    class Counters
      USUAL = %w[
        count time marking_time sweeping_time minor_gc_count major_gc_count compact_count read_barrier_faults total_moved_objects
        heap_allocated_pages heap_sorted_length heap_allocatable_pages heap_allocatable_slots heap_available_slots heap_live_slots heap_free_slots
        heap_final_slots heap_marked_slots heap_swept_slots heap_eden_pages heap_tomb_pages heap_empty_pages total_allocated_pages total_freed_pages
        total_allocated_objects total_freed_objects malloc_increase_bytes malloc_increase_bytes_limit oldmalloc_increase_bytes oldmalloc_increase_bytes_limit
        remembered_wb_unprotected_objects remembered_wb_unprotected_objects_limit old_objects old_objects_limit
      ].map { |name| "gc.#{name}" }.freeze #: Array[String]

      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      #: () -> Array[String]
      def lines
        @findings.workloads.flat_map do |workload|
          table = rows(workload.name)
          table.empty? ? [] : Text.wrap("Extra keys of GC.stat at the end of a trial of #{Text.safe(workload.name)}:") + Grid.new(table).lines
        end
      end

      # A heading, then a row for each key. Another engine's keys are all its own.
      #: (String) -> Array[Array[String]]
      def rows(workload)
        variants = @findings.run.experiment.variants.to_h { |variant| [variant.name, @findings.counters_of(workload, variant.name)] }
        variants.select! { |_, counters| counters.key?("gc.heap_live_slots") }
        names = variants.values.flat_map(&:keys).uniq.grep(/\Agc\./) - USUAL
        return [] if names.empty?

        body = names.map { |name| ["  #{Text.safe(name.delete_prefix("gc."))}", *variants.values.map { |counters| counters[name]&.then { |value| Numbers.digits(value) }.to_s }] }
        [["", *variants.keys.map { |name| Text.safe(name) }], *body]
      end
    end
  end
end
