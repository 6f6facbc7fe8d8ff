# frozen_string_literal: true

module Railgauge
  module Library
    # What one run of a block uses that is the same from run to run: objects, bytes and queries.
    class Usage < Value
      # Whatever could be had of :objects, :bytes and :queries.
      attr_reader :counts #: Hash[Symbol, Integer]
      # Nil without the allocation profiler.
      attr_reader :recording #: Profiles::Recording?

      #: (?exact: bool) { () -> void } -> Usage
      def self.of(exact: false, &block)
        raw = nil #: Hash[String, untyped]?
        objects = nil #: Integer?
        queries = counting_queries do
          raw = Recorders.memory(exact:, &block)
          objects = counting_objects(&block) if Recorders.problem("memory")
        end
        found = raw #: untyped
        counts = found ? {objects: found["totals"][0], bytes: found["totals"][1, 2].sum} : {objects:}
        new(counts: counts.merge(queries:).compact, recording: found && Recorders.recording(found))
      end

      #: () { () -> void } -> Integer?
      def self.counting_objects
        before = GC.stat[:total_allocated_objects]
        yield
        before && GC.stat(:total_allocated_objects) - before
      end

      # Nil outside Active Record.
      #: () { () -> void } -> Integer?
      def self.counting_queries(&block)
        unless Object.const_defined?(:ActiveRecord)
          yield
          return
        end

        # A test keeps the query cache on from one run to the next, where it would hide every query.
        Object.const_get("ActiveRecord::Base").clear_query_caches_for_current_thread
        count = 0
        listener = ->(*event) { count += 1 unless event.last[:cached] || %w[SCHEMA TRANSACTION].include?(event.last[:name]) } #: untyped
        ActiveSupport::Notifications.subscribed(listener, "sql.active_record", &block)
        count
      end
      private_class_method :counting_objects, :counting_queries
    end
  end
end
