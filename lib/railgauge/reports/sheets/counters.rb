# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of the keys of `GC.stat` that no released Ruby has, such as a build that profiles its GC adds.
      class Counters
        USUAL = %w[
          count time marking_time sweeping_time minor_gc_count major_gc_count compact_count read_barrier_faults
          total_moved_objects heap_allocated_pages heap_sorted_length heap_allocatable_pages heap_allocatable_slots
          heap_available_slots heap_live_slots heap_free_slots heap_final_slots heap_marked_slots heap_swept_slots
          heap_eden_pages heap_tomb_pages heap_empty_pages total_allocated_pages total_freed_pages
          total_allocated_objects total_freed_objects malloc_increase_bytes malloc_increase_bytes_limit
          oldmalloc_increase_bytes oldmalloc_increase_bytes_limit remembered_wb_unprotected_objects
          remembered_wb_unprotected_objects_limit old_objects old_objects_limit
        ].map { |name| "gc.#{name}" }.freeze #: Array[String]
        # An engine without this key is not CRuby, and all its keys are its own.
        CRUBY_KEY = "gc.heap_live_slots" #: String

        # @rbs @by_variant: Hash[String, Hash[String, Float]]

        #: (Analysis::Findings, String) -> void
        def initialize(findings, workload)
          variants = findings.run.experiment.variants.map(&:name)
          @by_variant = variants.to_h { |variant| [variant, findings.counters_of(workload, variant)] }
          @by_variant.select! { |_, counters| counters.key?(CRUBY_KEY) }
        end

        #: () -> Sheet?
        def sheet
          keys = @by_variant.values.flat_map(&:keys).uniq.grep(/\Agc\./) - USUAL
          return if keys.empty?

          variants = @by_variant.keys.map { |variant| Text.safe(variant) }
          Sheet.new(head: ["", *variants], body: keys.map { |key| row(key) })
        end

        private

        #: (String) -> Array[String]
        def row(key)
          values = @by_variant.values.map { |counters| counters.key?(key) ? Numbers.digits(counters.fetch(key)) : "" }
          ["  #{Text.safe(key.delete_prefix("gc."))}", *values]
        end
      end
    end
  end
end
