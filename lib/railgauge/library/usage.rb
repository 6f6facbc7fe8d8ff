# frozen_string_literal: true

module Railgauge
  module Library
    # What one run of a block uses that is the same from run to run: objects, bytes and queries.
    class Usage < Value
      defaults objects: nil, bytes: nil, queries: nil, output: nil

      # Each is nil if it cannot be counted here.
      attr_reader :objects #: Integer?
      attr_reader :bytes #: Integer?
      attr_reader :queries #: Integer?
      # The allocation profiler's, with its stacks.
      attr_reader :output #: Profiles::RecorderOutput?

      #: (?exact: bool) { () -> void } -> Usage
      def self.of(exact: false, &block)
        usage = new
        of_sequel = SequelQueries.count { usage = with_active_record(exact:, &block) }
        of_sequel ? usage.with(queries: usage.queries.to_i + of_sequel) : usage
      end

      #: (exact: bool) { () -> void } -> Usage
      def self.with_active_record(exact:, &block)
        return of_memory(exact:, &block) unless Object.const_defined?(:ActiveRecord)

        # A test keeps the query cache on from one run to the next, where it would hide every query.
        ActiveRecord::Base.clear_query_caches_for_current_thread
        queries = 0
        # What this allocates is part of every recorded budget, so it must not change.
        listener = lambda do |*event|
          payload = event.last
          # sequel-activerecord_connection tells of Sequel's queries again.
          next if payload[:name] == "Sequel"

          queries += 1 unless payload[:cached] || %w[SCHEMA TRANSACTION].include?(payload[:name])
        end #: ActiveSupport::Notifications::listener
        usage = ActiveSupport::Notifications.subscribed(listener, "sql.active_record") { of_memory(exact:, &block) }
        usage.with(queries:)
      end

      #: (exact: bool) { () -> void } -> Usage
      def self.of_memory(exact:, &block)
        return new(objects: count_objects(&block)) if BlockRecorder.problem_with(Profiles::Recorders::MEMORY)

        output = BlockRecorder.record_memory(exact:, &block)
        allocations = output&.allocations
        new(objects: allocations&.objects, bytes: allocations&.bytes, output:)
      end

      # Without the allocation profiler. Nil on an engine that does not count them.
      #: () { () -> void } -> Integer?
      def self.count_objects
        before = GC.stat[:total_allocated_objects]
        yield
        GC.stat(:total_allocated_objects) - before if before
      end

      private_class_method :with_active_record, :of_memory, :count_objects

      # Whatever could be had of :objects, :bytes and :queries.
      #: () -> Hash[Symbol, Integer]
      def counts = {objects:, bytes:, queries:}.compact
    end
  end
end
