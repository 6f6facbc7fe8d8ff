# frozen_string_literal: true

module RailgaugeProbe
  # Counts the items in a program's containers, by searching its heap.
  module Census
    class << self
      def queued_items
        defined?(::Queue) ? total_size(::Queue) : 0
      end

      # Those of concurrent-ruby's pools and timers, on which Active Job's async adapter is built.
      def pooled_tasks
        return 0 unless defined?(::Concurrent::RubyExecutorService)

        instances_of(::Concurrent::RubyExecutorService).inject(0) do |sum, executor|
          tasks = executor.instance_variable_get(:@queue) if executor.instance_variable_defined?(:@queue)
          sum + (tasks.respond_to?(:length) ? tasks.length : 0)
        end
      end

      # In all Arrays and Hashes. Without a collection, garbage would count.
      def kept_items
        return if RailgaugeProbe.on?("disabled") || RUBY_ENGINE != "ruby"

        GC.start
        total_size(Array) + total_size(Hash)
      end

      private

      # A subclass may have a `size` of its own.
      def total_size(kind)
        size = kind.instance_method(:size)
        instances_of(kind).inject(0) { |sum, container| sum + size_of(container, size) }
      end

      # A Queue that was never initialised has none.
      def size_of(container, size)
        size.bind(container).call
      rescue TypeError
        0
      end

      # JRuby cannot search its heap.
      def instances_of(kind)
        (RUBY_ENGINE == "ruby") ? ObjectSpace.each_object(kind) : []
      end
    end
  end
end
